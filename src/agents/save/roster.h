// Saves what must last: the clock, the teams, and the agents with their bodies, orders and events.
// Its layouts may gain optional members. Any other change is a new version of the format.
#pragma once

#include "agents/save/archive.h"

// A reader's world is new, and has no agents.
void gp_archive_roster(gp_archive *archive);
