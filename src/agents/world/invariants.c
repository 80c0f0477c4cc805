// What must hold between ticks.
#include "agents/world/layers.h"

// An order that moves its agent must have an alarm set, or the agent would never get another turn.
static bool is_consistent(const gp_world *world, const gp_agent *agent) {
  const gp_order *order = &gp_assignment_of(agent)->order;
  const gp_order_class *class = gp_class_of(order);

  bool has_alarm = world->store.schedule.wakes.items[agent->slot] < GP_FOREVER;
  bool has_goal = gp_navigator_of(agent)->goal.kind != GP_NO_GOAL;
  return gp_is_held_up(agent) == (agent->stance.wish != 0) &&

         (class->move ? has_alarm : !has_goal && agent->stance.activity == GP_IDLE);
}

bool gp_world_is_sound(const gp_world *world) {
  uint32_t count = 0, watchers = 0;
  GP_EACH_AGENT(agent, &world->store) {
    bool has_body = world->store.movement->is_sound(&world->store, agent);
    if (!gp_is_alive(agent) || !has_body || !is_consistent(world, agent)) return false;
    count++;
    watchers += world->orders.watches.items[agent->slot].active;
  }
  return count == world->store.count && watchers == world->orders.watchers;
}
