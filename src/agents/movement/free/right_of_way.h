// Ends stand-offs by priority inheritance. A disc that is held up claims the right of way. Those
// who follow it share the claim, and those in its way pass it on as they make room.
#pragma once

#include "agents/movement/free/neighbours.h"

// Updates its claim. True if it has to make room, at the velocity that it leaves in `wish`.
bool gp_gives_way(gp_view *view, gp_vector *wish);

// Call when it is held up by that neighbour.
void gp_claim_way(gp_view *view, uint32_t blocker);
