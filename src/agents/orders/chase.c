// The orders that go after another agent: chase and follow.
#include "agents/movement/cells/step.h"
#include "agents/movement/cells/traffic.h"
#include "agents/navigation/navigation.h"
#include "agents/navigation/route.h"
#include "agents/orders/conduct.h"

static bool is_within(gp_world *world, const gp_agent *agent, gp_cell cell, const gp_agent *target,
                      int steps) {
  return gp_steps_between(world, agent, gp_body_at(agent, cell), gp_body_of(target), steps) <=
         steps;
}

GP_INLINE const gp_agent *target_within(gp_world *world, const gp_agent *agent, const gp_goal *goal,
                                        int steps) {
  if (!goal->target) return NULL;
  bool may_be_near = goal->several || world->map->grid.links.all.count;
  if (!may_be_near && gp_goal_gap(agent, goal, gp_body_of(agent)) > steps)
    return NULL; // as most are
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

// `home` is where it last rested, and `strayed` the leader's odometer then. While those hold, one
// that has parked stays even beyond `far`, and any other need not measure again unless the grid
// has changed.
static bool may_rest(gp_world *world, const gp_agent *agent, const gp_goal *goal) {
  bool resting = agent->gait == GP_RESTING;
  bool measured = agent->order.strategy == GP_SHORTEST && agent->sighted > 0 &&
                  agent->route.version == (uint32_t)world->map->grid.version;
  if (resting && (agent->parked || measured) && agent->home == agent->cell &&
      agent->strayed == goal->odometer)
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
  agent->sighted = 1; // it has measured under this order
  if (agent->order.strategy == GP_SHORTEST)
    agent->route.version = (uint32_t)world->map->grid.version;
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

const gp_conduct gp_chasing = {settle_chase, move_chase}, gp_following = {NULL, move_follow};
