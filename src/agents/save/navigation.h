// Saves the working state of navigation: goals, routes, flows, lanes and the planner's queues.
#pragma once

#include "agents/save/archive.h"

void gp_archive_navigation(gp_archive *archive);
