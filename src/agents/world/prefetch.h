// A large crowd does not fit in the cache. So a tick asks for each agent well before its turn,
// and then for the ground round it.
#ifndef GP_PREFETCH_H
#define GP_PREFETCH_H

#include "agents/world/layers.h"

GP_INLINE void gp_prefetch_record(const void *record, size_t size) {
  enum { LINE = 64 };
  for (size_t at = 0; at < size; at += LINE) GP_PREFETCH((const char *)record + at);
  GP_PREFETCH((const char *)record + size - 1);
}

GP_INLINE void gp_prefetch_agent(const gp_world *world, uint32_t slot) {
  gp_prefetch_record(gp_agent_in(&world->store, slot), sizeof(gp_agent));
  gp_prefetch_record(gp_navigator_in(&world->navigation.around.navigators, slot),
                     offsetof(gp_navigator, walker));
  gp_prefetch_record(GP_POOL_AT(world->traffic.steppers, gp_stepper, slot), sizeof(gp_stepper));
  gp_prefetch_record(gp_assignment_in(&world->orders, slot), sizeof(gp_assignment));
}

GP_INLINE void gp_prefetch_ground(const gp_world *world, const gp_agent *agent) {
  const gp_grid *grid = &world->store.map->grid;
  const gp_flows *flows = &world->navigation.around.flows;
  const gp_flow *flow = flows->count ? flows->items[0] : NULL;
  if (!gp_is_alive(agent)) return;
  GP_PREFETCH(&gp_mover_of(agent)->moves[agent->pose.cell]);
  GP_PREFETCH(&gp_mover_of(agent)->ground[agent->pose.cell]);
  if (flow) GP_PREFETCH(&flow->scent.spread[agent->pose.cell]);
  if (flow) GP_PREFETCH(&flow->scent.bends[agent->pose.cell]);
  for (int row = -1; row <= 1; row++) {
    gp_cell cell = agent->pose.cell + (gp_cell)(row * grid->stride);
    GP_PREFETCH(&world->store.occupancy.holders[cell]);
    GP_PREFETCH(&grid->cells[cell]);
    if (flow) GP_PREFETCH(&flow->scent.strength[cell]);
  }
}

GP_INLINE void gp_prefetch_turns(const gp_world *world) {
  enum { AGENT_AHEAD = 5, GROUND_AHEAD = 2 };
  const gp_schedule *schedule = &world->store.schedule;
  uint32_t later = gp_schedule_peek(schedule, AGENT_AHEAD);
  if (!later) return;
  gp_prefetch_agent(world, later);
  gp_prefetch_ground(world, gp_agent_in(&world->store, gp_schedule_peek(schedule, GROUND_AHEAD)));
}

#endif
