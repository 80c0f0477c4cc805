// An agent's own list of cells to walk, and when it needs a new one.
#ifndef GP_ROUTE_H
#define GP_ROUTE_H

#include "agents/navigation/goal.h"

// A route is planned again once the target has moved by this share of what is left of it.
enum { GP_DRIFT_SHARE = 8 };

void gp_route_clear(gp_agent *agent);
void gp_route_free(gp_world *world, gp_agent *agent);

static inline uint32_t gp_route_left(const gp_agent *agent) {
  return agent->route.cells.count - agent->route.next;
}

// The cell that many steps after the next one, or 0.
static inline gp_cell gp_route_ahead(const gp_agent *agent, uint32_t steps) {
  return steps < gp_route_left(agent) ? agent->route.cells.items[agent->route.next + steps] : 0;
}

// The next cell, if the step is legal. An agent that was pushed off its route rejoins it here.
gp_cell gp_route_next(gp_agent *agent);

// Notes that a route is being planned for things as they now stand.
void gp_route_stamp(const gp_world *world, gp_agent *agent, const gp_goal *goal);

bool gp_route_is_stale(const gp_world *world, gp_agent *agent, const gp_goal *goal);

// Whether the route's old aim is near enough to the goal to be worth walking on.
bool gp_route_helps(const gp_agent *agent, const gp_goal *goal);

// Makes the world's scratch `cells` the route. They begin with the agent's own.
bool gp_route_adopt(gp_world *world, gp_agent *agent);

// Adopts the way that a search found, from wherever the agent has walked since it began.
bool gp_route_adopt_found(gp_world *world, gp_agent *agent, const gp_search *search);

// Adopts the straight walk to a goal close by, if that is known to be the cheapest.
bool gp_route_adopt_line(gp_world *world, gp_agent *agent, const gp_goal *goal);

// Adopts the open part of the straight walk, to have somewhere to go during a long search.
void gp_route_adopt_guess(gp_world *world, gp_agent *agent, const gp_goal *goal);

#endif
