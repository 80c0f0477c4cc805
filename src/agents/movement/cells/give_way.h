// Who gives way to whom, and how: by stepping aside, or else by swapping.
#ifndef GP_COURTESY_H
#define GP_COURTESY_H

#include "agents/world/world.h"

enum { GP_WAY_AHEAD = 4 };

// The cells that an agent means to enter, the next one first. Those past its end are 0.
typedef struct gp_way {
  gp_cell cells[GP_WAY_AHEAD];
} gp_way;

static inline bool gp_is_under_way(const gp_agent *agent) {
  return agent->gait == GP_WALKING && gp_order_moves(&agent->order) && agent->traits.speed > 0;
}

static inline bool gp_either_is_large(const gp_agent *a, const gp_agent *b) {
  return gp_mover_of(a)->size > 1 || gp_mover_of(b)->size > 1;
}

// Whether the other is the agent's quarry, or is gathered round it too.
bool gp_shares_quarry(const gp_agent *agent, const gp_agent *other);

bool gp_gives_way(const gp_world *world, const gp_agent *other, const gp_agent *agent);

// Whether someone stands on the cell who won't give way to the agent.
bool gp_is_barred(const gp_world *world, const gp_agent *agent, gp_cell cell);

// A cell with a wall on both sides and a way through.
bool gp_is_doorway(const gp_mover *mover, gp_cell cell);

// These two move a standing agent that gives way, and return false where there is no room.
bool gp_step_aside(gp_world *world, gp_agent *other, const gp_agent *agent, const gp_way *way);
bool gp_swap(gp_world *world, gp_agent *other, gp_agent *agent, gp_cell next);

#endif
