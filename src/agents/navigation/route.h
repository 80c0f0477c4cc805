// Keeping, mending and replacing the list of cells that an agent means to walk.
#pragma once

#include "agents/navigation/trip.h"

// A way is replanned once its target has moved by more than 1 / GP_DRIFT_SHARE of the steps left.
enum { GP_DRIFT_SHARE = 8 };

// The cell after that many others, or 0.
GP_INLINE gp_cell gp_route_ahead(const gp_route *route, uint32_t skipped) {
  return skipped < route->cells.count ? route->cells.items[route->cells.count - 1 - skipped] : 0;
}

static inline void gp_route_clear(gp_route *route) {
  route->cells.count = 0;
  route->current = route->partial = route->detouring = route->is_line = false;
}

// The next cell, or 0. It first advances or mends the route to start where the agent now is.
gp_cell gp_route_next(const gp_trip *trip);

// How many steps ahead an agent that has left its route makes for.
static inline uint32_t gp_route_reach(const gp_route *route) {
  return GP_MIN(route->cells.count, route->detouring || route->obstacle ? 2U : 4U);
}

// The cost of the straight walk from a cell to the route's cell that many steps ahead, on ground
// no dearer than the route's and past nobody who bars it. GP_NO_COST where there is none.
gp_cost gp_route_join_cost(const gp_trip *trip, gp_cell from, uint32_t steps);

// Whether what is left of it is little longer than the way across open ground.
static inline bool gp_route_is_direct(const gp_trip *trip) {
  return trip->own->route.cells.count <= (uint32_t)gp_trip_gap(trip, gp_body_of(trip->agent)) + 2;
}

// Records the grid's version and the aim for which the route was planned.
void gp_route_stamp(const gp_trip *trip);
bool gp_route_is_stale(const gp_trip *trip);

// Whether it leads much the same way as a route to the present aim would.
bool gp_route_helps(const gp_trip *trip);

// Replaces the next `replaced` cells by a walk from where the agent is. False without memory.
bool gp_route_splice(const gp_trip *trip, uint32_t replaced, const gp_cell *cells, uint32_t count);

// Leaves a search's path, with its start, in the scratch `cells`. False without memory.
bool gp_route_trace(const gp_trip *trip, const gp_search *search);

// Takes a search's path. False if the agent has since walked to where it cannot join it.
bool gp_route_adopt_found(const gp_trip *trip, const gp_search *search);

// The same for the map's path, which leads to the aim itself and so may need cutting short.
bool gp_route_adopt_path(const gp_trip *trip);

// Takes the straight walk to a cell, if that is all on ground up to that rank.
bool gp_route_adopt_line(const gp_trip *trip, gp_cell to, uint8_t dearest);
