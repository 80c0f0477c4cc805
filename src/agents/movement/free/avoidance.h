// Finds a velocity that gets a disc round its neighbours.
#pragma once

#include "agents/movement/free/neighbours.h"

// The velocity nearest to its heading and speed that sidesteps those who cross its way, and does
// not run into those ahead. `*blocker` becomes the index + 1 of whoever limits it most, or 0.
gp_vector gp_avoid(gp_view *view, uint32_t *blocker);

// Call after gp_avoid. The velocity at which it skirts those ahead on one side, 1 for the right and
// -1 for the left, or zero if that side is shut.
gp_vector gp_skirt(const gp_view *view, float side);
