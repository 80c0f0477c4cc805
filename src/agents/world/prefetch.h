// A large crowd does not fit in the cache. So a round asks for each agent well before its turn,
// then for the ground round it, and then for whoever is in its way.
#ifndef GP_PREFETCH_H
#define GP_PREFETCH_H

#include "agents/navigation/flow.h"

GP_INLINE void gp_prefetch_agent(const gp_world *world, uint32_t slot) {
  enum { UNDER_A_LINE = 60 };
  const char *agent = (const char *)gp_agent_in(world, slot);
  for (size_t at = 0; at <= sizeof(gp_agent); at += UNDER_A_LINE) GP_PREFETCH(agent + at);
  GP_PREFETCH(gp_wake(world, slot));
}

GP_INLINE void gp_prefetch_ground(const gp_world *world, const gp_agent *agent) {
  const gp_grid *grid = &world->map->grid;
  const gp_horde *horde = world->planner.hordes.count ? world->planner.hordes.items[0] : NULL;
  GP_PREFETCH(&gp_mover_of(agent)->moves[agent->cell]);
  GP_PREFETCH(&gp_mover_of(agent)->ground[agent->cell]);
  if (horde) GP_PREFETCH(&horde->scent.spread[agent->cell]);
  for (int row = -1; row <= 1; row++) {
    gp_cell cell = agent->cell + (gp_cell)(row * grid->stride);
    GP_PREFETCH(&world->occupants[cell]);
    GP_PREFETCH(&grid->cells[cell]);
    if (horde) GP_PREFETCH(&horde->scent.strength[cell]);
  }
}

GP_INLINE void gp_prefetch_due(const gp_world *world, uint32_t index) {
  enum { AGENT_AHEAD = 6, GROUND_AHEAD = 4, BLOCKER_AHEAD = 2 };
  if (index + AGENT_AHEAD >= world->due.count) return;
  const uint32_t *due = world->due.items + index;
  gp_prefetch_agent(world, due[AGENT_AHEAD]);
  gp_prefetch_ground(world, gp_agent_in(world, due[GROUND_AHEAD]));
  gp_prefetch_agent(world, world->occupants[gp_agent_in(world, due[BLOCKER_AHEAD])->wish]);
}

#endif
