// Where an agent's order leads at this moment.
#ifndef GP_GOAL_H
#define GP_GOAL_H

#include "agents/world/world.h"
#include "search/targets.h"

typedef struct gp_goal {
  gp_agent *target; // NULL for a fixed place
  gp_cell cell;
  gp_rect body;
  int within;
  uint32_t odometer; // grows as the targets move
  bool several;      // any of the order's targets will do, and `target` is the likeliest
} gp_goal;

// False when all of the order's targets are gone.
bool gp_goal_of(gp_world *world, gp_agent *agent, gp_goal *goal);

void gp_goal_set_quarry(gp_agent *agent, const gp_agent *quarry);

// Makes the nearest of the order's targets, or of those in sight, its quarry. False for none.
bool gp_goal_choose_quarry(gp_world *world, gp_agent *agent, bool in_sight);

// The agent's legal steps from one body to another, or `limit` + 1 if it takes more.
int gp_steps_between(gp_world *world, const gp_agent *agent, gp_rect from, gp_rect to, int limit);

// Whether the agent would have reached the goal on that cell.
bool gp_goal_met_at(gp_world *world, const gp_agent *agent, const gp_goal *goal, gp_cell cell);

// Leaves the cells where the agent would have reached it in the map's `targets`.
bool gp_goal_list(gp_world *world, const gp_agent *agent, const gp_goal *goal, gp_goals *goals);

// The fewest steps to it from an area, were there no walls.
static inline int gp_goal_gap(const gp_agent *agent, const gp_goal *goal, gp_rect from) {
  return gp_open_steps(gp_mover_of(agent), gp_rect_gap(from, goal->body));
}

#endif
