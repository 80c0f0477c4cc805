// What must hold between ticks.
#include "agents/world/layers.h"

static bool holds_its_cells(const gp_store *store, const gp_agent *agent) {
  gp_rect body = gp_body_of(agent);
  GP_EACH_CELL(cell, &store->map->grid, body) {
    uint32_t holder = store->occupancy.holders[cell];
    bool is_covered = agent->traits.puppet && agent->traits.solid && holder;
    if ((holder == agent->slot) != agent->traits.solid && !is_covered) return false;
  }
  return true;
}

static bool has_its_disc(const gp_crowd *crowd, const gp_agent *agent) {
  const gp_disc *disc = gp_disc_in(crowd, agent->slot);
  if (!disc) return false;
  const gp_grid *grid = &crowd->store->map->grid;
  gp_point under = gp_point_under(disc->centre);
  return gp_rect_has(gp_grid_bounds(grid), under) &&
         gp_motor_of(crowd, agent)->cell == gp_cell_at(grid, under.x, under.y);
}

// An order that moves its agent must have an alarm set, or the agent would never get another turn.
static bool is_consistent(const gp_world *world, const gp_agent *agent) {
  const gp_order *order = &gp_assignment_of(agent)->order;
  const gp_order_class *class = gp_class_of(order);
  const gp_stepper *stepper = gp_stepper_of(agent);
  bool has_alarm = world->store.schedule.wakes.items[agent->slot] < GP_FOREVER;
  bool has_goal = gp_navigator_of(agent)->goal.kind != GP_NO_GOAL;
  return gp_is_held_up(agent) == (agent->stance.wish != 0) &&
         (world->store.is_free || !stepper->home || stepper->manners.keeps_place) &&
         (class->move ? has_alarm : !has_goal && agent->stance.activity == GP_IDLE);
}

bool gp_world_is_sound(const gp_world *world) {
  uint32_t count = 0, watchers = 0;
  GP_EACH_AGENT(agent, &world->store) {
    bool has_body = world->store.is_free ? has_its_disc(&world->crowd, agent)
                                         : holds_its_cells(&world->store, agent);
    if (!gp_is_alive(agent) || !has_body || !is_consistent(world, agent)) return false;
    count++;
    watchers += world->orders.watches.items[agent->slot].active;
  }
  return count == world->store.count && watchers == world->orders.watchers;
}
