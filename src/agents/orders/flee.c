// The order to flee. The escape job finds where to, and counts the threat's steps in `strayed`.
#include "agents/movement/cells/step.h"
#include "agents/movement/cells/traffic.h"
#include "agents/navigation/route.h"
#include "agents/orders/conduct.h"

// Measuring a longer distance here would be search work outside the budget, so the job does that.
enum { MEASURED_STEPS = 16 };

static gp_outcome settle_flee(gp_world *world, gp_agent *agent, gp_goal *threat) {
  int distance = agent->order.near;
  gp_rect body = gp_body_of(agent);
  bool safe =
      distance <= MEASURED_STEPS
          ? gp_steps_between(world, agent, threat->body, body, distance - 1) >= distance
          : world->map->grid.links.all.count == 0 && gp_goal_gap(agent, threat, body) >= distance;
  return safe ? GP_SAFE : GP_NO_OUTCOME;
}

static bool escape_is_stale(const gp_world *world, const gp_agent *agent, const gp_goal *threat) {
  uint64_t drift = threat->odometer - agent->route.odometer;
  int gap = gp_goal_gap(agent, threat, gp_body_of(agent));
  bool at_end = !gp_route_left(agent) && (agent->route.next > 1 || drift);
  bool may_be_safe = agent->order.near > MEASURED_STEPS &&
                     agent->strayed + drift >= (uint32_t)agent->order.near && agent->route.next > 1;
  return agent->outdated || at_end || may_be_safe || drift * 4 > (uint64_t)gap ||
         agent->route.version != (uint32_t)world->map->grid.version;
}

// With nowhere better to go, it is cornered at once in a dead end. In a loop or a hall it first
// waits to see which way the threat will come.
static gp_outcome move_flee(gp_world *world, gp_agent *agent, const gp_goal *threat) {
  gp_cell next = gp_route_next(agent);
  if (next && gp_is_barred(world, agent, next) && agent->held == 0) agent->outdated = true;
  if (agent->job != GP_ESCAPE_JOB && !agent->deferred && escape_is_stale(world, agent, threat)) {
    if (!next && threat->odometer != agent->route.odometer) agent->held = 0;
    gp_planner_request(world, agent, GP_ESCAPE_JOB);
    gp_defer(world, agent);
    return GP_NO_OUTCOME;
  }
  if (next) return gp_crowd_advance(world, agent, threat, NULL, next) ? GP_CORNERED : GP_NO_OUTCOME;
  bool decided = !agent->job && !agent->outdated;
  if (decided && (agent->partial || agent->held >= 1)) return GP_CORNERED;
  float seconds = gp_rest(world, agent, agent->job ? 2 : decided * 0.25);
  if (decided) agent->held += seconds;
  return GP_NO_OUTCOME;
}

const gp_conduct gp_fleeing = {settle_flee, move_flee};
