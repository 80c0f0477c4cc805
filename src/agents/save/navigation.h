// Saves the working state of navigation: goals, routes, flows, lanes and the planner's queues.
#ifndef GP_SAVE_NAVIGATION_H
#define GP_SAVE_NAVIGATION_H

#include "agents/save/archive.h"

void gp_archive_navigation(gp_archive *archive);

#endif
