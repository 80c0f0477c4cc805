// A world's life cycle, and the changes that a host makes to its agents.
#include "agents/movement/free/placing.h"
#include "agents/store/pose.h"
#include "agents/world/layers.h"
#include "base/random.h"

gp_world *gp_world_new(gp_map *map, uint64_t seed, uint64_t budget, bool is_free) {
  gp_world *world = gp_alloc(map->grid.memory, 1, sizeof *world);
  if (!world) return NULL;
  world->budget = budget;
  world->orders.traffic = &world->traffic;
  world->orders.crowd = is_free ? &world->crowd : NULL;
  world->crowd.store = &world->store;
  bool whole = gp_store_init(&world->store, map, seed, is_free);
  whole &= gp_navigation_init(&world->navigation, &world->store);
  whole &= gp_traffic_init(&world->traffic, &world->store, &world->navigation);
  if (whole) return world;
  gp_world_free(world);
  return NULL;
}

void gp_world_free(gp_world *world) {
  gp_memory *memory = world->store.memory;
  while (world->store.oldest) gp_world_remove(world, gp_world_next_agent(world, 0));
  gp_orders_free(&world->orders);
  gp_traffic_free(&world->traffic);
  gp_crowd_free(&world->crowd);
  gp_navigation_free(&world->navigation);
  gp_store_free(&world->store);
  gp_free(memory, world->cells.items);
  gp_free(memory, world);
}

static gp_actor actor_with(gp_world *world, gp_id id) {
  return gp_actor_of(&world->orders, gp_living(world, id));
}

static gp_placing check_place(const gp_store *store, const gp_traits *traits, gp_position at,
                              uint32_t own_slot) {
  return store->is_free ? gp_check_disc(store, traits, at, own_slot)
                        : gp_store_check_place(store, traits, gp_point_under(at), own_slot);
}

// Returns a new reference to the profile that a disc plans with: its body is a square that holds
// the disc, and it cuts no corners. NULL when memory runs out.
static gp_profile *profile_for_disc(gp_map *map, const gp_traits *traits) {
  const double root_of_2 = 1.4142135623730951;
  const gp_mover *given = &traits->profile->mover;
  int size = (int)ceilf(2 * traits->radius);
  if (given->size == size && given->diagonal == GP_STRICT && given->diagonal_cost == root_of_2)
    return gp_profile_retain(traits->profile);
  gp_movement movement = gp_movement_of(given);
  movement.size = size;
  movement.diagonal = GP_STRICT;
  movement.diagonal_cost = root_of_2;
  return gp_map_profile(map, &movement);
}

// Sets the traits' profile to a new reference, which the caller releases. False when memory runs
// out.
static bool fit_profile(const gp_store *store, gp_traits *traits) {
  traits->profile =
      store->is_free ? profile_for_disc(store->map, traits) : gp_profile_retain(traits->profile);
  return traits->profile;
}

static gp_placing spawn(gp_world *world, const gp_traits *traits, gp_position at, gp_id *id) {
  gp_crowd *crowd = world->orders.crowd;
  gp_placing placing = check_place(&world->store, traits, at, 0);
  if (placing != GP_PLACED) return placing;
  uint32_t slot_count = gp_store_next_slot(&world->store) + 1;
  bool reserved = gp_profile_catch_up_all(traits->profile) &&
                  gp_orders_reserve(&world->orders, slot_count) &&
                  (!crowd || gp_crowd_reserve(crowd, slot_count));
  gp_point corner = crowd ? gp_anchor_of(&traits->profile->mover, at) : gp_point_under(at);
  gp_agent *agent = reserved ? gp_store_add(&world->store, traits, corner) : NULL;
  if (!agent) return GP_PLACING_NO_MEMORY;
  if (crowd) gp_crowd_add(crowd, agent, at);
  gp_actor actor = gp_actor_of(&world->orders, agent);
  gp_orders_add(&actor);
  *id = gp_id_of(agent);
  return GP_PLACED;
}

gp_placing gp_world_spawn(gp_world *world, const gp_traits *traits, gp_position at, gp_id *id) {
  gp_traits fitted = *traits;
  if (!fit_profile(&world->store, &fitted)) return GP_PLACING_NO_MEMORY;
  gp_placing placing = spawn(world, &fitted, at, id);
  gp_profile_release(fitted.profile);
  return placing;
}

void gp_world_remove(gp_world *world, gp_id id) {
  gp_actor actor = actor_with(world, id);
  gp_orders_remove(&actor);
  gp_traffic_remove(actor.walk.trip.agent);
  if (world->store.is_free) gp_crowd_remove(&world->crowd, actor.walk.trip.agent);
  gp_navigation_remove(&world->navigation, actor.walk.trip.agent);
  gp_store_remove(&world->store, actor.walk.trip.agent);
}

// Discards the agent's route and traffic state, which a new place or profile has invalidated.
static void start_afresh(gp_actor *actor) {
  gp_forget_way(&actor->walk.trip);
  if (!gp_crowd_of(actor)) gp_forget_traffic(&actor->walk);
  if (actor->own->order.kind != GP_NO_ORDER) gp_order_wake(actor);
}

static gp_position standpoint(const gp_store *store, const gp_agent *agent) {
  gp_point corner = gp_corner_of(agent);
  return store->is_free ? gp_centre_of(store, agent) : (gp_position){corner.x, corner.y};
}

gp_placing gp_world_place(gp_world *world, gp_id id, gp_position at) {
  gp_actor actor = actor_with(world, id);
  gp_agent *agent = actor.walk.trip.agent;
  gp_position now = standpoint(&world->store, agent);
  assert(!agent->traits.puppet);
  if (at.x == now.x && at.y == now.y) return GP_PLACED;
  gp_placing placing = check_place(&world->store, &agent->traits, at, agent->slot);
  if (placing != GP_PLACED) return placing;
  if (!gp_profile_catch_up(agent->traits.profile)) return GP_PLACING_NO_MEMORY;
  if (world->store.is_free) gp_put_disc(&world->crowd, agent, at);
  else
    gp_pose_teleport(&world->store, agent,
                     gp_cell_at(&world->store.map->grid, (int)at.x, (int)at.y));
  const gp_order_class *class = gp_class_of(&actor.own->order);
  if (class->relocate) class->relocate(&actor);
  start_afresh(&actor);
  return GP_PLACED;
}

bool gp_world_place_puppet(gp_world *world, gp_id id, double x, double y) {
  gp_agent *agent = gp_living(world, id);
  gp_cell before = agent->pose.cell;
  if (!gp_profile_catch_up(agent->traits.profile)) return false;
  gp_position from = standpoint(&world->store, agent);
  gp_pose_place_puppet(&world->store, agent, x, y);
  if (world->store.is_free) gp_crowd_note_jump(&world->crowd, agent, from);
  if (agent->pose.cell != before) gp_wake(&world->store, agent);
  return true;
}

static gp_placing check_traits(const gp_store *store, const gp_agent *agent,
                               const gp_traits *traits) {
  const gp_traits *old = &agent->traits;
  if (traits->puppet || old->puppet || traits->profile != old->profile ||
      (store->is_free && (traits->radius > old->radius || traits->solid > old->solid)))
    return check_place(store, traits, standpoint(store, agent), agent->slot);
  if (store->is_free) return GP_PLACED;
  bool taken =
      traits->solid && gp_occupancy_holder(&store->occupancy, gp_body_of(agent), agent->slot);
  return taken ? GP_OCCUPIED : GP_PLACED;
}

// The rest of a step in progress is walked at the new speed, and speed 0 halts it.
static void change_speed(gp_store *store, gp_agent *agent, double from, double to) {
  gp_pose_stretch(store, agent, (from > 0 ? from : 1) / (to > 0 ? to : 1));
  if (to == 0) gp_pose_freeze(store, agent);
}

static gp_placing set_traits(gp_world *world, gp_id id, const gp_traits *traits) {
  gp_actor actor = actor_with(world, id);
  gp_agent *agent = actor.walk.trip.agent;
  gp_store *store = &world->store;
  gp_traits old = agent->traits;
  bool new_profile = traits->profile != old.profile;
  gp_placing placing = check_traits(store, agent, traits);
  if (placing != GP_PLACED) return placing;
  gp_point corner = store->is_free && new_profile
                        ? gp_anchor_of(&traits->profile->mover, gp_centre_of(store, agent))
                        : gp_corner_of(agent);
  double drawn[2];
  gp_pose_position(store, agent, drawn);
  if (traits->team != old.team) gp_orders_note_leaving(&world->orders, agent);
  if (!(new_profile ? gp_profile_catch_up_all(traits->profile)
                    : gp_profile_catch_up(traits->profile)) ||
      !gp_store_set_traits(store, agent, traits, corner))
    return GP_PLACING_NO_MEMORY;
  if (traits->puppet && !old.puppet) {
    gp_pose_teleport(store, agent, agent->pose.cell);
    gp_pose_place_puppet(store, agent, drawn[0], drawn[1]);
  }
  if (traits->speed != old.speed) change_speed(store, agent, old.speed, traits->speed);
  if (!gp_is_mobile(agent)) gp_show_activity(agent, GP_IDLE, 0);
  if (traits->speed != old.speed || traits->sight != old.sight || traits->puppet != old.puppet)
    gp_wake_by(&store->schedule, agent->slot, gp_clock(store));
  if (store->is_free) gp_crowd_refresh(&world->crowd, agent);
  if (new_profile) start_afresh(&actor);
  return GP_PLACED;
}

gp_placing gp_world_set_traits(gp_world *world, gp_id id, const gp_traits *traits) {
  gp_traits fitted = *traits;
  if (!fit_profile(&world->store, &fitted)) return GP_PLACING_NO_MEMORY;
  gp_placing placing = set_traits(world, id, &fitted);
  gp_profile_release(fitted.profile);
  return placing;
}

bool gp_world_ally(gp_world *world, uint32_t team, uint32_t other, bool allied) {
  return gp_teams_ally(&world->store.teams, world->store.memory, team, other, allied);
}

bool gp_world_give(gp_world *world, gp_id id, const gp_order *order) {
  gp_actor actor = actor_with(world, id);
  return gp_order_give(&actor, order);
}

bool gp_world_stop(gp_world *world, gp_id id, gp_outcome outcome, uint32_t tag) {
  gp_actor actor = actor_with(world, id);
  return gp_order_stop(&actor, outcome, tag);
}

void gp_world_face(gp_world *world, gp_id id, double dx, double dy) {
  gp_agent *agent = gp_living(world, id);
  gp_pose_face(&world->store, agent, dx, dy);
  if (world->store.is_free) gp_motor_of(&world->crowd, agent)->spin = (gp_vector){0, 0};
}

// The fractional part of the point, by which every disc's place is shifted. It is zero if a place
// is near a wall, where the shift could push two discs together.
static gp_vector shift_of(const gp_recruit *recruits, uint32_t count, gp_position point) {
  gp_point at = gp_point_under(point);
  for (uint32_t i = 0; i < count && count > 1; i++)
    if (!gp_is_in_the_open(gp_mover_of(recruits[i].agent), recruits[i].place))
      return (gp_vector){0, 0};
  return gp_between((gp_position){at.x, at.y}, point);
}

bool gp_world_move(gp_world *world, gp_ids ids, gp_position point, gp_formation formation,
                   bool together) {
  gp_store *store = &world->store;
  gp_point at = gp_point_under(point);
  if (!ids.count) return true;
  gp_recruit *recruits = gp_alloc(store->memory, ids.count, sizeof *recruits);
  double slowest = GP_FOREVER;
  uint16_t squad = (uint16_t)gp_hash(gp_cell_at(&store->map->grid, at.x, at.y), formation) | 1;
  for (uint32_t i = 0; recruits && i < ids.count; i++) {
    recruits[i].agent = gp_living(world, ids.items[i]);
    if (recruits[i].agent->traits.speed > 0)
      slowest = GP_MIN(slowest, recruits[i].agent->traits.speed);
  }
  bool ready = recruits && gp_form_up(store, recruits, ids.count, at, formation) &&
               gp_events_reserve_either(&store->events, store->memory, ids.count);
  gp_vector shift = ready ? shift_of(recruits, ids.count, point) : (gp_vector){0, 0};
  for (uint32_t i = 0; ready && i < ids.count; i++) {
    float inset = store->is_free ? (float)(gp_size_of(recruits[i].agent) - 1) / 2 : 0;
    gp_order order = {.kind = GP_GO_TO, .timeout = GP_FOREVER, .go_to.cell = recruits[i].place};
    order.go_to.offset = gp_plus(inset > 0 ? (gp_vector){0, 0} : shift, (gp_vector){inset, inset});
    if (formation != GP_KEEP) order.go_to.squad = squad;
    order.go_to.gathers = formation == GP_CLUSTER;
    if (together && slowest < recruits[i].agent->traits.speed)
      order.go_to.speed_limit = (float)slowest;
    gp_id id = gp_id_of(recruits[i].agent);
    if (!gp_world_is_running(world, id, &order)) gp_world_give(world, id, &order);
  }
  gp_free(store->memory, recruits);
  return ready;
}
