// Saves the planner's queues, and the task that each is working on.
#pragma once

#include "agents/save/archive.h"

// Call it after the navigators and the flows have been archived.
void gp_archive_planner(gp_archive *archive, gp_planner *planner);
