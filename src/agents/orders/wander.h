// The order to roam: a random walk in straight legs, with pauses between them.
#ifndef GP_WANDER_H
#define GP_WANDER_H

#include "agents/orders/actor.h"

// Appends the cells that are left of its leg. False when memory runs out.
bool gp_wander_list(const gp_actor *actor, gp_cells *cells);

#endif
