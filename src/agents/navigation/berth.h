// Shortest ways all touch the same corners, where a crowd would pass in single file. So each of a
// crowd gives the corner a berth that grows with the number of others on its inner side, and they
// round it in lanes that do not cross. This takes no search.
#pragma once

#include "agents/navigation/way.h"

// Routes the agent wide of the next corner, if others are inside it. True if its route changed.
bool gp_give_berth(const gp_trip *trip, const gp_flow *flow, gp_cell next);

// While rounding a corner, switches to the lane that the agent is in now. True if its route
// changed.
bool gp_change_berth(const gp_trip *trip);

// Moves the agent in by one lane, if nobody is left on its inner side.
void gp_narrow_berth(const gp_trip *trip);

static inline bool gp_is_rounding(const gp_route *route) {
  return route->berth.corner && route->detouring;
}

// Whether it has come to the point at which it passes a corner, and should look to the next.
static inline bool gp_is_abeam(const gp_route *route) {
  return route->berth.corner && !route->detouring;
}
