// Saves what must last: the clock, the teams, and the agents with their bodies, orders and events.
// Its layouts may gain optional members. Any other change is a new version of the format.
#ifndef GP_SAVE_ROSTER_H
#define GP_SAVE_ROSTER_H

#include "agents/save/archive.h"

// A reader's world is new, and has no agents.
void gp_archive_roster(gp_archive *archive);

#endif
