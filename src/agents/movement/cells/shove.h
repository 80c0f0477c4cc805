// Moves that an agent does not choose: knockback, and getting out of a puppet.
#pragma once

#include "agents/movement/cells/stepper.h"

// Knocks it along a line by up to that many cells, at the pace that would take `seconds` for all
// of them. False, with nothing changed, when memory runs out.
bool gp_knock_back(gp_store *store, gp_agent *agent, gp_vector push, double seconds);

// Whoever stands inside a puppet, and is free to, takes a step out of it.
void gp_leave_puppets(gp_store *store);
