// Short A* searches that replace the next part of an agent's way, and that mind other agents.
#pragma once

#include "agents/navigation/task.h"

enum { GP_LONGEST_DETOUR = 96 };

// Goes round standing agents, to any free cell that is further along.
extern const gp_job_steps gp_detour_steps;

// Goes to a cell well ahead, with extra cost for the wrong lane or, for a disc, for queued cells.
extern const gp_job_steps gp_lane_steps;
