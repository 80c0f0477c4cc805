// The orders that concern other agents: chase, follow and flee.
#include "agents/conduct.h"
#include "agents/crowd.h"
#include "agents/route.h"
#include "agents/travel.h"
#include "agents/walk.h"

static bool is_within(gp_world *world, const gp_agent *agent, gp_cell cell, const gp_agent *target,
                      int steps) {
  return gp_steps_between(world, agent, gp_body_at(agent, cell), gp_body_of(target), steps) <=
         steps;
}

static const gp_agent *target_within(gp_world *world, const gp_agent *agent, const gp_goal *goal,
                                     int steps) {
  if (!goal->target) return NULL;
  if (is_within(world, agent, agent->cell, goal->target, steps)) return goal->target;
  gp_roster targets = gp_order_roster(&agent->order, GP_SUBJECTS);
  for (uint32_t i = 0; goal->several && i < targets.count; i++) {
    const gp_agent *target = gp_agent_with(world, targets.items[i]);
    if (target && is_within(world, agent, agent->cell, target, steps)) return target;
  }
  return NULL;
}

static gp_outcome settle_chase(gp_world *world, gp_agent *agent, gp_goal *goal) {
  const gp_agent *reached = target_within(world, agent, goal, agent->order.near);
  if (!reached) return GP_NO_OUTCOME;
  gp_goal_set_quarry(agent, reached);
  return GP_ARRIVED;
}

// Where the target was last seen, it stands until it sees it again or gives up.
static gp_outcome move_chase(gp_world *world, gp_agent *agent, const gp_goal *goal) {
  gp_outcome outcome = agent->cell == goal->cell ? GP_NO_WAY : gp_travel(world, agent, goal);
  if (goal->target || outcome != GP_NO_WAY) return outcome;
  agent->gait = GP_RESTING;
  gp_rest(world, agent, 0.25);
  return GP_NO_OUTCOME;
}

// 2 in a doorway, 1 right in front of one, and 0 elsewhere.
static int obstruction(const gp_mover *mover, gp_cell cell) {
  if (gp_is_doorway(mover, cell)) return 2;
  GP_EACH_MOVE(direction, mover->moves[cell] & GP_STRAIGHT_MOVES) {
    if (gp_is_doorway(mover, gp_neighbour(mover->grid, cell, direction))) return 1;
  }
  return 0;
}

// A free cell beside the agent that is less in the way. It leaves its leader's side for one only
// to clear a doorway, once the leader has stood for a while and so is not just passing through.
static gp_cell better_resting_place(gp_world *world, const gp_agent *agent,
                                    const gp_agent *leader) {
  const gp_mover *mover = gp_mover_of(agent);
  int own = obstruction(mover, agent->cell), least = 2 * own;
  double at_rest = world->clock - GP_MAX(agent->step_end, leader->step_end);
  bool may_leave = own == 2 && at_rest >= 1;
  gp_cell best = 0;
  GP_EACH_MOVE(direction, own && at_rest > GP_INSTANT ? gp_moves(mover, agent->cell) : 0) {
    gp_cell cell = gp_neighbour(mover->grid, agent->cell, direction);
    if (mover->ground[cell] > mover->ground[agent->cell] || gp_walk_blocker(world, agent, cell))
      continue;
    bool near = is_within(world, agent, cell, leader, agent->order.near);
    int score = 2 * obstruction(mover, cell) + !near;
    if (score >= least || !(near || may_leave)) continue;
    least = score;
    best = cell;
  }
  return best;
}

// One that has parked stays until it is displaced from `home`, or the leader's odometer is no
// longer the one in `strayed`.
static bool may_rest(gp_world *world, const gp_agent *agent, const gp_goal *goal) {
  bool resting = agent->gait == GP_RESTING;
  if (resting && agent->parked && agent->home == agent->cell && agent->strayed == goal->odometer)
    return true;
  return target_within(world, agent, goal, resting ? agent->order.far : agent->order.near);
}

static void rest_by(gp_world *world, gp_agent *agent, const gp_goal *goal) {
  gp_planner_cancel(agent);
  gp_cell better = better_resting_place(world, agent, goal->target);
  if (better) gp_walk_step(world, agent, better);
  else gp_rest(world, agent, 0.25);
  agent->gait = GP_RESTING;
  agent->held = 0;
  agent->wish = 0;
  agent->parked |= better != 0;
  agent->home = agent->cell;
  agent->strayed = goal->odometer;
  agent->outdated = true;
}

static gp_outcome move_follow(gp_world *world, gp_agent *agent, const gp_goal *goal) {
  if (may_rest(world, agent, goal)) {
    rest_by(world, agent, goal);
    return GP_NO_OUTCOME;
  }
  if (agent->gait == GP_RESTING && agent->order.strategy == GP_SHORTEST) agent->gait = GP_WALKING;
  agent->parked = false;
  return gp_travel(world, agent, goal) == GP_STUCK ? GP_STUCK : GP_NO_OUTCOME;
}

// `strayed` bounds its steps from the threat, so it only measures them when they may be enough.
static gp_outcome settle_flee(gp_world *world, gp_agent *agent, gp_goal *threat) {
  int distance = agent->order.near;
  uint32_t drift = threat->odometer - agent->route.odometer;
  if (agent->order.counts[GP_SUBJECTS] == 1 && drift < GP_TELEPORT &&
      agent->route.version == (uint32_t)world->map->grid.version &&
      agent->strayed + drift < (uint32_t)distance)
    return GP_NO_OUTCOME;
  int steps = gp_steps_between(world, agent, threat->body, gp_body_of(agent), distance - 1);
  agent->strayed = (uint32_t)steps;
  return steps >= distance ? GP_SAFE : GP_NO_OUTCOME;
}

static bool escape_is_stale(const gp_world *world, const gp_agent *agent, const gp_goal *threat) {
  uint64_t drift = threat->odometer - agent->route.odometer;
  int gap = gp_goal_gap(agent, threat, gp_body_of(agent));
  bool at_end = !gp_route_left(agent) && (agent->route.next > 1 || drift);
  return agent->outdated || at_end || drift * 4 > (uint64_t)gap ||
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
  float seconds = gp_rest(world, agent, decided ? 0.25 : 0);
  if (decided) agent->held += seconds;
  return GP_NO_OUTCOME;
}

const gp_conduct gp_chasing = {settle_chase, move_chase}, gp_following = {NULL, move_follow},
                 gp_fleeing = {settle_flee, move_flee};
