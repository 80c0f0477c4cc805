// Teammates of one cell each make room for one another: they step aside, swap, or go round a ring.
#ifndef GP_GIVE_WAY_H
#define GP_GIVE_WAY_H

#include "agents/movement/cells/stepper.h"
#include "agents/navigation/way.h"

// Takes the first step of the way, where the blocker stands. False if that had no room to move.
bool gp_push(const gp_walk *walk, gp_agent *blocker, const gp_way *way);

// Two who stand trade cells, if both can.
bool gp_swap(gp_traffic *traffic, gp_agent *agent, gp_agent *other);

// If the agent is in a ring of teammates who each wait for the next, all take their steps at once.
bool gp_rotate(const gp_walk *walk);

// Whether an agent may be made to step there: ground no dearer than usual, and no trigger.
bool gp_is_harmless(const gp_agent *agent, gp_cell cell);

#endif
