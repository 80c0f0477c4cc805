// What a host does to agents from outside their orders: stuns, knockback and noises.
#include "agents/store/pose.h"
#include "agents/world/layers.h"

void gp_world_stun(gp_world *world, gp_id id, double seconds) {
  gp_store *store = &world->store;
  gp_agent *agent = gp_living(world, id);
  double until = gp_clock(store) + seconds;
  double added = until - GP_MAX(agent->stunned_until, gp_clock(store));
  if (added <= 0) return;
  gp_actor actor = gp_actor_of(&world->orders, agent);
  agent->stunned_until = until;
  gp_pose_freeze(store, agent);
  gp_show_activity(agent, GP_IDLE, 0);
  GP_IF_ANY(store->movement->refresh, store, agent);
  gp_delay_progress(&actor.trip, added);
  gp_order_delay(&actor, added);
  gp_wake_by(&store->schedule, agent->slot, until);
}

bool gp_world_push(gp_world *world, gp_id id, gp_vector by, double seconds) {
  gp_agent *agent = gp_living(world, id);
  if (agent->traits.puppet) return true;
  if (!gp_profile_catch_up(agent->traits.profile)) return false;
  return world->store.movement->knock(&world->store, agent, by, seconds);
}

static bool is_in_earshot(const gp_world *world, uint32_t slot) {
  if (!world->orders.watches.items[slot].listens) return false;
  const gp_agent *agent = gp_agent_in(&world->store, slot);
  const gp_map *map = world->store.map;
  return agent->stunned_until == 0 && gp_zone_touches(&map->zone, &map->grid, gp_body_of(agent));
}

bool gp_world_noise(gp_world *world, gp_profile *carrier, gp_point at, int steps) {
  gp_store *store = &world->store;
  gp_rect source = gp_square(at, 1);
  if (!world->orders.listeners) return true;
  if (!gp_profile_catch_up(carrier) ||
      gp_zone_find(&store->map->zone, &carrier->mover, &source, 1, steps, NULL) < 0 ||
      !gp_events_reserve_either(&store->events, store->memory, world->orders.listeners))
    return false;
  for (uint32_t slot = 1; slot < store->slot_count; slot++) {
    if (!is_in_earshot(world, slot)) continue;
    gp_actor actor = gp_actor_of(&world->orders, gp_agent_in(store, slot));
    actor.own->recall.heard = gp_cell_at(&store->map->grid, at.x, at.y);
    gp_order_stop(&actor, GP_HEARD, 0);
  }
  return true;
}
