// What a host can ask about a world. None of it changes the game.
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
  return gp_agent_sees(gp_living(world, id), gp_living(world, other));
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
  world->route.count = 0;
  bool listed =
      gp_profile_catch_up(agent->traits.profile) &&
      (actor.own->order.kind == GP_WANDER
           ? gp_wander_list(&actor, &world->route)
           : gp_way_list(&around->navigators, &around->flows, agent, UINT32_MAX, &world->route));
  return listed ? &world->route : NULL;
}
