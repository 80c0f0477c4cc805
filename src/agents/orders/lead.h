// Interception: where a chaser can meet a target that keeps its course.
#pragma once

#include "agents/orders/actor.h"

// Updates the track, and returns the cell to head for, or 0 to head for the target itself.
gp_cell gp_meeting_point(const gp_trip *trip, const gp_agent *target, int within, gp_track *track);
