// Teammates of one cell each make room for one another: they step aside, swap, or go round a ring.
#pragma once

#include "agents/movement/cells/stepper.h"
#include "agents/navigation/way.h"

// Takes the first step of the way, where the blocker stands. False if that had no room to move.
bool gp_push(const gp_trip *trip, gp_agent *blocker, const gp_way *way);

// Two standing agents trade cells, if both steps are legal.
bool gp_swap(gp_store *store, gp_agent *agent, gp_agent *other);

// If the agent is in a ring of teammates who each wait for the next, all take their steps at once.
bool gp_rotate(const gp_trip *trip);

// Whether an agent may be pushed there: no dearer than its own or the usual ground, with no higher
// toll and no new trigger.
bool gp_is_harmless(const gp_agent *agent, gp_cell cell);
