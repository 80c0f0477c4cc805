// Taking a step or standing still, either of which sets when the agent next decides.
#ifndef GP_WALK_H
#define GP_WALK_H

#include "agents/world/world.h"

// Begins a step at the world's clock. The caller has made sure that the cell is free, and has
// reserved room for the events. A leap takes the time of one straight step.
void gp_walk(gp_world *world, gp_agent *agent, gp_cell to, bool leaps);

// The same for a legal step, which is a leap if it goes by a link.
void gp_walk_step(gp_world *world, gp_agent *agent, gp_cell to);

// Stands for about that many of its steps' time, and returns the seconds.
float gp_rest(gp_world *world, gp_agent *agent, double steps);

// Cuts short the rest of an agent that is held up.
void gp_wake_early(gp_world *world, gp_agent *waiter);

// Lets the planner run before the agent decides, once for each step. False if it already has.
bool gp_defer(gp_world *world, gp_agent *agent);

// Whoever keeps the agent from taking a legal step now.
gp_agent *gp_walk_blocker(const gp_world *world, const gp_agent *agent, gp_cell to);

// Where to draw the agent's first corner.
void gp_walk_position(const gp_world *world, const gp_agent *agent, double position[2]);

static inline bool gp_can_step(const gp_agent *agent, gp_cell from, gp_cell to) {
  gp_cost cost;
  return gp_mover_step(gp_mover_of(agent), from, to, &cost) != GP_NO_DIRECTION;
}

static inline bool gp_is_between_cells(const gp_world *world, const gp_agent *agent) {
  return agent->step_end > world->clock + GP_INSTANT;
}

#endif
