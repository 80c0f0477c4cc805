// Finds a disc's neighbours, and a velocity that gets round them.
#ifndef GP_AVOIDANCE_H
#define GP_AVOIDANCE_H

#include "agents/movement/free/neighbours.h"

void gp_look_at_neighbours(gp_view *view);

// The velocity nearest to its heading and speed that sidesteps those who cross its way, and does
// not run into those ahead. `*blocker` becomes the index + 1 of whoever limits it most, or 0.
gp_vector gp_avoid(gp_view *view, uint32_t *blocker);

#endif
