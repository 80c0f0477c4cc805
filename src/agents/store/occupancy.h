// Who stands where.
#ifndef GP_SPACE_H
#define GP_SPACE_H

#include "agents/world/world.h"

bool gp_space_init(gp_world *world);
void gp_space_free(gp_world *world);

void gp_space_add(gp_world *world, gp_agent *agent);
void gp_space_remove(gp_world *world, gp_agent *agent);

// Two agents that swap may be moved one after the other.
void gp_space_move(gp_world *world, gp_agent *agent, gp_cell to);

// A solid agent in the area, other than those in the two slots given. NULL for none.
gp_agent *gp_space_holder(const gp_world *world, gp_rect area, uint32_t but, uint32_t nor);

// Whoever keeps the agent's body from standing on a cell where it fits.
GP_INLINE gp_agent *gp_space_blocker(const gp_world *world, const gp_agent *agent, gp_cell cell) {
  if (!agent->traits.solid) return NULL;
  if (gp_mover_of(agent)->size > 1)
    return gp_space_holder(world, gp_body_at(agent, cell), agent->slot, 0);
  uint32_t slot = world->occupants[cell];
  return slot && slot != agent->slot ? gp_agent_in(world, slot) : NULL;
}

// The agent that covers a cell: the solid one, if there is one.
gp_agent *gp_space_agent_at(const gp_world *world, gp_point at);

typedef struct gp_nearby {
  double distance_squared;
  gp_id id;
} gp_nearby;

typedef GP_LIST(gp_nearby) gp_nearby_list;

// Lists the agents with a cell within the radius of a place, nearest first.
bool gp_space_near(const gp_world *world, double x, double y, double radius, gp_nearby_list *found);

#endif
