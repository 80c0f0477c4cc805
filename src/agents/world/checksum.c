// A hash of all that decides a world's future. Each layer hashes its own records.
#include "agents/world/layers.h"
#include "base/random.h"

#define MEMBER(name) GP_MEMBER(gp_agent, name)

static const gp_member agent_layout[] = {MEMBER(slot),
                                         MEMBER(generation),
                                         MEMBER(stance.destination),
                                         MEMBER(stance.wish),
                                         MEMBER(stance.cluster),
                                         MEMBER(stance.activity),
                                         MEMBER(traits.speed),
                                         MEMBER(traits.sight),
                                         MEMBER(traits.cone_cosine),
                                         MEMBER(traits.priority),
                                         MEMBER(traits.team),
                                         MEMBER(traits.solid),
                                         MEMBER(traits.anchored),
                                         MEMBER(traits.radius),
                                         MEMBER(traits.acceleration),
                                         MEMBER(traits.turn_rate),
                                         MEMBER(pose.cell),
                                         MEMBER(pose.from),
                                         MEMBER(pose.move_end),
                                         MEMBER(pose.move_time),
                                         MEMBER(pose.odometer),
                                         MEMBER(pose.leaps),
                                         MEMBER(pose.unwalked),
                                         MEMBER(pose.knocked),
                                         MEMBER(traits.puppet),
                                         MEMBER(stunned_until),
                                         MEMBER(pose.facing[0]),
                                         MEMBER(pose.facing[1]),
                                         MEMBER(pose.offset[0]),
                                         MEMBER(pose.offset[1]),
                                         {0}};

static const gp_member terrain_layout[] = {
    GP_MEMBER(gp_terrain, cost),   GP_MEMBER(gp_terrain, speed),   GP_MEMBER(gp_terrain, blocked),
    GP_MEMBER(gp_terrain, opaque), GP_MEMBER(gp_terrain, trigger), {0}};

static uint64_t hash_profile(uint64_t hash, const gp_profile *profile) {
  const gp_mover *mover = &profile->mover;
  hash = gp_hash(hash, (uint64_t)mover->size << 8 | mover->diagonal << 1 | !profile->landmarks);
  for (int terrain = 1; terrain <= mover->grid->terrain_count; terrain++)
    hash = gp_hash(hash, mover->rank_of[terrain] ? mover->prices[mover->rank_of[terrain]][0] : 0);
  return gp_hash_number(hash, mover->diagonal_cost);
}

static uint64_t hash_teams(uint64_t hash, const gp_teams *teams) {
  for (uint32_t number = 1; number < teams->all.count; number++) {
    const gp_team *team = &teams->all.items[number];
    for (uint32_t i = 0; i < team->allies.count; i++)
      hash += gp_hash(number, (uint64_t)team->allies.items[i] << 32);
    if (team->members.count) hash = gp_hash(hash, team->odometer);
  }
  return hash;
}

static uint64_t hash_events(uint64_t hash, const gp_event *events, uint32_t first, uint32_t end) {
  for (uint32_t i = first; i < end; i++) {
    const gp_event *event = &events[i];
    uint64_t what = event->kind != GP_FINISHED
                        ? (uint64_t)event->entered.cell << 16
                        : (uint64_t)event->finished.order << 8 | event->finished.outcome;
    hash = gp_hash(gp_hash(hash, event->agent), what);
  }
  return hash;
}

static uint64_t hash_store(uint64_t hash, const gp_store *store) {
  const gp_events *events = &store->events;
  hash = gp_hash_number(gp_hash(hash, store->random), gp_clock(store));
  hash = hash_teams(gp_hash(hash, store->schedule.ticks), &store->teams);
  hash = hash_events(hash, events->queue.items, events->head, events->queue.count);
  hash = hash_events(hash, events->postponed.items, 0, events->postponed.count);
  for (uint32_t i = 0; i < store->free_slots.count; i++)
    hash = gp_hash(hash, gp_id_of(gp_agent_in(store, store->free_slots.items[i])));
  for (uint32_t i = 0; i < store->puppets.all.count; i++)
    for (int axis = 0; axis < 2; axis++)
      hash = gp_hash_number(hash, store->puppets.all.items[i].velocity[axis]);
  GP_EACH_AGENT(agent, store) {
    hash = hash_profile(gp_layout_hash(hash, agent_layout, agent), agent->traits.profile);
    hash = gp_hash_number(hash, store->schedule.wakes.items[agent->slot]);
  }
  return hash;
}

static uint64_t hash_discs(uint64_t hash, const gp_world *world) {
  GP_EACH_AGENT(agent, &world->store) {
    hash = gp_pilot_hash(hash, agent);
  }
  return gp_crowd_hash(hash, &world->crowd);
}

uint64_t gp_world_checksum(const gp_world *world) {
  const gp_grid *grid = &world->store.map->grid;
  uint64_t hash = gp_hash(gp_grid_hash(grid), world->budget << 1 | grid->sees_past_corners);
  for (int terrain = 1; terrain <= grid->terrain_count; terrain++)
    hash = gp_layout_hash(hash, terrain_layout, &grid->terrains[terrain]);
  hash = gp_navigation_hash(hash_store(hash, &world->store), &world->navigation);
  hash = world->store.is_free ? hash_discs(hash, world) : gp_traffic_hash(hash, &world->traffic);
  return gp_orders_hash(hash, &world->orders);
}
