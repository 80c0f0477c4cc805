// What a host can ask about a world. None of it changes the game.
#include <math.h>

#include "agents/navigation/distance.h"
#include "agents/navigation/way.h"
#include "agents/orders/senses.h"
#include "agents/orders/wander.h"
#include "agents/store/pose.h"
#include "agents/world/layers.h"

static gp_id id_or_none(const gp_agent *agent) { return agent ? gp_id_of(agent) : 0; }

static const gp_assignment *assignment_with(const gp_world *world, gp_id id) {
  return gp_assignment_of(gp_living(world, id));
}

gp_stats gp_world_stats(const gp_world *world) {
  const gp_planner *planner = &world->navigation.planner;
  return (gp_stats){planner->budget - planner->allowance,
                    world->store.steps - world->tick.steps_at_start};
}

double gp_world_time(const gp_world *world) { return gp_clock(&world->store) + world->skipped; }

bool gp_world_is_free(const gp_world *world) { return world->store.is_free; }

uint32_t gp_world_count(const gp_world *world) { return world->store.count; }

uint32_t gp_world_next_slot(const gp_world *world) { return gp_store_next_slot(&world->store); }

uint32_t gp_world_slot_count(const gp_world *world) { return world->store.slot_count; }

bool gp_world_has(const gp_world *world, gp_id id) {
  return gp_slot_of(id) < world->store.slot_count && gp_agent_with(&world->store, id);
}

bool gp_world_had(const gp_world *world, gp_id id) {
  uint32_t slot = gp_slot_of(id), generation = (uint32_t)(id >> 32);
  return slot && slot < world->store.slot_count && generation & 1 &&
         generation < gp_agent_in(&world->store, slot)->generation;
}

gp_id gp_world_next_agent(const gp_world *world, gp_id id) {
  uint32_t slot = id ? gp_living(world, id)->newer : world->store.oldest;
  return id_or_none(gp_agent_or_none(&world->store, slot));
}

gp_id gp_world_agent_at(const gp_world *world, gp_point at) {
  return id_or_none(gp_agent_at(&world->store, at));
}

bool gp_world_agents_near(const gp_world *world, double x, double y, double radius,
                          gp_nearby_list *found) {
  return gp_agents_near(&world->store, x, y, radius, found);
}

gp_traits gp_world_traits(const gp_world *world, gp_id id) { return gp_living(world, id)->traits; }

int gp_world_body_size(const gp_world *world, gp_id id) { return gp_size_of(gp_living(world, id)); }

gp_point gp_world_cell(const gp_world *world, gp_id id) {
  return gp_point_of(&world->store.map->grid,
                     gp_known_cell(world->orders.crowd, gp_living(world, id)));
}

void gp_world_position(const gp_world *world, gp_id id, double position[2]) {
  gp_pose_position(&world->store, gp_living(world, id), position);
}

void gp_world_facing(const gp_world *world, gp_id id, double facing[2]) {
  gp_vector own = gp_pose_facing(&world->store, gp_living(world, id));
  facing[0] = own.x;
  facing[1] = own.y;
}

bool gp_world_sees(const gp_world *world, gp_id id, gp_id other) {
  return gp_agent_sees(&world->store, gp_living(world, id), gp_living(world, other));
}

void gp_world_velocity(const gp_world *world, gp_id id, double velocity[2]) {
  gp_pose_velocity(&world->store, gp_living(world, id), velocity);
  for (uint32_t i = 0; gp_living(world, id)->pose.knocked && i < world->crowd.knocks.count; i++) {
    if (world->crowd.knocks.items[i].agent != id) continue;
    velocity[0] = world->crowd.knocks.items[i].velocity.x;
    velocity[1] = world->crowd.knocks.items[i].velocity.y;
  }
}

bool gp_world_is_stunned(const gp_world *world, gp_id id) {
  return gp_living(world, id)->stunned_until > 0;
}

gp_id gp_world_blocker(const gp_world *world, gp_id id) {
  const gp_agent *agent = gp_living(world, id);
  return world->store.is_free ? id_or_none(gp_blocker_of_disc(&world->crowd, agent))
                              : gp_stepper_of(agent)->blocker;
}

uint32_t gp_world_seen(const gp_world *world, gp_id id, const gp_group *group, gp_id seen[GP_FEW]) {
  gp_viewer viewer = {&world->store, gp_living(world, id)};
  gp_few few;
  gp_group_gather(viewer.store, group, viewer.agent, gp_sight_filter(&viewer), GP_FEW, &few);
  for (uint32_t i = 0; i < few.count; i++) seen[i] = gp_id_of(few.agents[i]);
  return few.count;
}

const gp_cells *gp_world_view(gp_world *world, gp_id id) {
  return gp_agent_view(&world->store, gp_living(world, id), &world->cells) ? &world->cells : NULL;
}

bool gp_world_clear_shot(const gp_world *world, gp_id id, const gp_position *from, gp_id other,
                         bool spares_friends) {
  double drawn[2];
  gp_world_position(world, id, drawn);
  return gp_has_clear_shot(&world->store, gp_living(world, id),
                           from ? *from : (gp_position){drawn[0], drawn[1]},
                           gp_living(world, other), spares_friends);
}

double gp_world_distance(const gp_world *world, gp_id id, const gp_position *from, gp_id other_id) {
  const gp_store *store = &world->store;
  const gp_agent *agent = gp_living(world, id), *other = gp_living(world, other_id);
  if (store->is_free) {
    float distance =
        gp_distance(from ? *from : gp_centre_of(store, agent), gp_centre_of(store, other));
    return GP_MAX(distance - gp_bulk(agent) - gp_bulk(other), 0);
  }
  gp_rect body = from ? gp_square(gp_point_under(*from), gp_size_of(agent)) : gp_body_of(agent);
  if (store->map->grid.hex)
    return sqrt((double)gp_page_distance_squared(&store->map->grid, (gp_point){body.x0, body.y0},
                                                 gp_corner_of(other)));
  return sqrt((double)gp_distance_squared(gp_rect_gap(body, gp_body_of(other)), (gp_point){0, 0}));
}

// Running out of memory in a query must not fail the tick. This returns the tick's flag, for
// end_query to restore.
static bool begin_query(gp_store *store, const gp_agent *agent) {
  bool had_failed = store->out_of_memory;
  store->out_of_memory = !gp_profile_catch_up(agent->traits.profile);
  return had_failed;
}

static int end_query(gp_store *store, bool had_failed, bool holds) {
  int answer = store->out_of_memory ? -1 : holds;
  store->out_of_memory = had_failed;
  return answer;
}

int gp_world_is_within(gp_world *world, gp_id id, gp_id other, float distance) {
  gp_store *store = &world->store;
  const gp_agent *agent = gp_living(world, id);
  bool had_failed = begin_query(store, agent);
  return end_query(
      store, had_failed,
      !store->out_of_memory &&
          gp_agents_are_within(store, agent, gp_living(world, other), distance, GP_UNCHARGED));
}

int gp_world_can_reach(gp_world *world, gp_id id, gp_id other, int within) {
  gp_store *store = &world->store;
  const gp_agent *agent = gp_living(world, id);
  bool had_failed = begin_query(store, agent);
  return end_query(store, had_failed,
                   !store->out_of_memory &&
                       gp_can_reach(store, agent, gp_living(world, other), within));
}

gp_point gp_world_heard(const gp_world *world, gp_id id) {
  return gp_point_of(&world->store.map->grid, assignment_with(world, id)->recall.heard);
}

gp_order_kind gp_world_order(const gp_world *world, gp_id id) {
  return assignment_with(world, id)->order.kind;
}

bool gp_world_is_running(const gp_world *world, gp_id id, const gp_order *order) {
  return gp_order_equal(&assignment_with(world, id)->order, order);
}

bool gp_world_has_timed_wait(const gp_world *world, gp_id id) {
  const gp_order *order = &assignment_with(world, id)->order;
  return order->kind == GP_WAIT && GP_MIN(order->wait.seconds, order->timeout) < GP_FOREVER;
}

gp_outcome gp_world_outcome(const gp_world *world, gp_id id) {
  return (gp_outcome)assignment_with(world, id)->recall.outcome;
}

gp_id gp_world_quarry(const gp_world *world, gp_id id, gp_point *last_seen) {
  const gp_recall *recall = &assignment_with(world, id)->recall;
  *last_seen = gp_point_of(&world->store.map->grid, recall->last_seen);
  return recall->quarry;
}

const gp_cells *gp_world_route(gp_world *world, gp_id id) {
  gp_surroundings *around = &world->navigation.around;
  gp_agent *agent = gp_living(world, id);
  gp_actor actor = gp_actor_of(&world->orders, agent);
  world->cells.count = 0;
  bool listed =
      gp_profile_catch_up(agent->traits.profile) &&
      (actor.own->order.kind == GP_WANDER
           ? gp_wander_list(&actor, &world->cells)
           : gp_way_list(&around->navigators, &around->flows, agent, UINT32_MAX, &world->cells));
  bool goes_straight = listed && world->store.is_free && !world->cells.count &&
                       actor.own->order.strategy == GP_SHORTEST &&
                       agent->stance.activity != GP_IDLE && gp_trip_aim(&actor.walk.trip);
  if (goes_straight) listed = GP_PUSH(world->store.memory, world->cells, actor.walk.trip.aim);
  return listed ? &world->cells : NULL;
}
