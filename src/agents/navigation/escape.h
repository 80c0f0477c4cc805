// Finds where to flee: straight on across open ground, and else by a search for a cell that is far
// from the threats, cheap to reach, and leads on.
#pragma once

#include "agents/navigation/task.h"

extern const gp_job_steps gp_escape_steps;

// Takes the line straight away from a lone threat, if that runs through open ground.
bool gp_escape_try_line(const gp_trip *trip);

bool gp_escape_is_stale(const gp_trip *trip);

// Whether it is as far from all of its threats as it wants to be.
bool gp_escape_is_over(const gp_trip *trip);
