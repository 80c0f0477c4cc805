// What a host can ask about a world. None of it changes the game.
#include <math.h>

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

uint32_t gp_world_count(const gp_world *world) { return world->store.count; }

uint32_t gp_world_next_slot(const gp_world *world) { return gp_store_next_slot(&world->store); }

bool gp_world_has(const gp_world *world, gp_id id) { return gp_agent_with(&world->store, id); }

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
  return gp_corner_of(gp_living(world, id));
}

void gp_world_position(const gp_world *world, gp_id id, double position[2]) {
  gp_pose_position(&world->store, gp_living(world, id), position);
}

void gp_world_facing(const gp_world *world, gp_id id, double facing[2]) {
  facing[0] = gp_living(world, id)->pose.facing[0];
  facing[1] = gp_living(world, id)->pose.facing[1];
}

bool gp_world_sees(const gp_world *world, gp_id id, gp_id other) {
  return gp_agent_sees(&world->store, gp_living(world, id), gp_living(world, other));
}

void gp_world_velocity(const gp_world *world, gp_id id, double velocity[2]) {
  gp_pose_velocity(&world->store, gp_living(world, id), velocity);
}

bool gp_world_is_stunned(const gp_world *world, gp_id id) {
  return gp_living(world, id)->stunned_until > 0;
}

gp_id gp_world_blocker(const gp_world *world, gp_id id) {
  return gp_stepper_of(gp_living(world, id))->blocker;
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

bool gp_world_clear_shot(const gp_world *world, gp_id id, const gp_point *from, gp_id other,
                         bool spares_friends) {
  const gp_agent *agent = gp_living(world, id);
  gp_rect body = from ? gp_square(*from, gp_size_of(agent)) : gp_drawn_body(&world->store, agent);
  return gp_rect_has(gp_grid_bounds(&world->store.map->grid), (gp_point){body.x1, body.y1}) &&
         gp_has_clear_shot(&world->store, agent, body, gp_living(world, other), spares_friends);
}

double gp_world_distance(const gp_world *world, gp_id id, const gp_point *from, gp_id other) {
  const gp_agent *agent = gp_living(world, id);
  gp_rect body = from ? gp_square(*from, gp_size_of(agent)) : gp_body_of(agent);
  gp_point gap = gp_rect_gap(body, gp_body_of(gp_living(world, other)));
  return sqrt((double)gp_distance_squared(gap, (gp_point){0, 0}));
}

int gp_world_steps(gp_world *world, gp_id id, gp_id other, int limit) {
  const gp_agent *agent = gp_living(world, id);
  if (!gp_profile_catch_up(agent->traits.profile)) return -1;
  return gp_zone_steps(&world->store.map->zone, &agent->traits.profile->point->mover,
                       gp_body_of(agent), gp_body_of(gp_living(world, other)), limit);
}

// Running out of memory here is not the tick's failure.
int gp_world_can_reach(gp_world *world, gp_id id, gp_id other, int within) {
  gp_store *store = &world->store;
  const gp_agent *agent = gp_living(world, id);
  bool had_failed = store->out_of_memory;
  store->out_of_memory = !gp_profile_catch_up(agent->traits.profile);
  bool can = !store->out_of_memory && gp_can_reach(store, agent, gp_living(world, other), within);
  int answer = store->out_of_memory ? -1 : can;
  store->out_of_memory = had_failed;
  return answer;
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
  return listed ? &world->cells : NULL;
}
