// Makes a crowd surround its target, instead of piling up on the side that it came from.
#pragma once

#include "agents/movement/free/neighbours.h"

// Turns the heading of a disc that is on its way round the crowd.
void gp_head_round_throng(gp_view *view);

// Call with the index + 1 of its blocker, or 0. It may change the wish, to get past those next to
// the target. It gives the target if the disc has come as near to that as it will, and else NULL.
const gp_disc *gp_join_throng(gp_view *view, uint32_t blocker, gp_vector *wish);
