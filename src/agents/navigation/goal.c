#include "agents/navigation/goal.h"

#include "agents/orders/senses.h"

void gp_goal_set_quarry(gp_agent *agent, const gp_agent *quarry) {
  agent->quarry = gp_id_of(quarry);
  agent->last_seen = quarry->cell;
}

bool gp_goal_choose_quarry(gp_world *world, gp_agent *agent, bool in_sight) {
  gp_roster targets = gp_order_roster(&agent->order, GP_SUBJECTS);
  const gp_agent *nearest = gp_nearest_of(world, agent, targets, in_sight);
  if (nearest) gp_goal_set_quarry(agent, nearest);
  return nearest;
}

static void aim_at_cell(const gp_world *world, gp_cell cell, int within, gp_goal *goal) {
  *goal = (gp_goal){.cell = cell, .body = gp_body(&world->map->grid, cell, 1), .within = within};
}

static gp_agent *target_of(gp_world *world, gp_agent *agent) {
  gp_roster targets = gp_order_roster(&agent->order, GP_SUBJECTS);
  if (targets.count == 1) return gp_agent_with(world, targets.items[0]);
  if (agent->order.kind == GP_FLEE) return gp_nearest_of(world, agent, targets, false);
  // A route finds the nearest by walking. Without one, the straight line has to do.
  bool guesses = agent->order.strategy != GP_SHORTEST && !gp_order_needs_sight(&agent->order);
  if ((guesses || !gp_agent_with(world, agent->quarry)) &&
      !gp_goal_choose_quarry(world, agent, false))
    return NULL;
  return gp_agent_with(world, agent->quarry);
}

static uint32_t odometer_of_all(const gp_world *world, gp_roster targets) {
  uint32_t sum = 0;
  for (uint32_t i = 0; i < targets.count; i++) {
    const gp_agent *target = gp_agent_with(world, targets.items[i]);
    sum += target ? target->odometer : 0U - GP_TELEPORT;
  }
  return sum;
}

bool gp_goal_of(gp_world *world, gp_agent *agent, gp_goal *goal) {
  const gp_order *order = &agent->order;
  gp_roster subjects = gp_order_roster(order, GP_SUBJECTS);
  if (!gp_order_has_targets(order)) {
    gp_cell cell =
        order->kind == GP_PATROL ? (gp_cell)subjects.items[agent->patrol_index] : order->cell;
    aim_at_cell(world, cell, order->near, goal);
    return true;
  }
  gp_agent *target = target_of(world, agent);
  if (!target) return false;
  bool by_sight = gp_order_needs_sight(order);
  if (by_sight && target->cell != agent->last_seen) {
    aim_at_cell(world, agent->last_seen, 0, goal);
    return true;
  }
  if (gp_order_pursues(order)) agent->last_seen = target->cell;
  *goal = (gp_goal){
      target,      target->cell,     gp_body_of(target),
      order->near, target->odometer, subjects.count > 1 && !by_sight && order->kind != GP_FLEE};
  if (goal->several) goal->odometer = odometer_of_all(world, subjects);
  return true;
}

int gp_steps_between(gp_world *world, const gp_agent *agent, gp_rect from, gp_rect to, int limit) {
  int steps =
      gp_zone_steps(&world->map->zone, &agent->traits.profile->point->mover, from, to, limit);
  return gp_got(world, steps >= 0) ? steps : limit + 1;
}

bool gp_goal_met_at(gp_world *world, const gp_agent *agent, const gp_goal *goal, gp_cell cell) {
  if (agent->order.outside) return false;
  if (!goal->target && goal->within == 0) return cell == goal->cell;
  return gp_steps_between(world, agent, gp_body_at(agent, cell), goal->body, goal->within) <=
         goal->within;
}

bool gp_goal_list(gp_world *world, const gp_agent *agent, const gp_goal *goal, gp_goals *goals) {
  gp_roster targets = gp_order_roster(&agent->order, GP_SUBJECTS);
  world->bodies.count = 0;
  if (!goal->several && !GP_PUSH(world->memory, world->bodies, goal->body)) return false;
  for (uint32_t i = 0; goal->several && i < targets.count; i++) {
    const gp_agent *target = gp_agent_with(world, targets.items[i]);
    if (target && !GP_PUSH(world->memory, world->bodies, gp_body_of(target))) return false;
  }
  *goals = (gp_goals){world->bodies.items, world->bodies.count, goal->within};
  return gp_targets_list(world->map, agent->traits.profile, *goals);
}
