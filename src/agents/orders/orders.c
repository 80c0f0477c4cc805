#include "agents/orders/orders.h"

#include <math.h>
#include <string.h>

#include "agents/navigation/goal.h"
#include "agents/navigation/route.h"
#include "base/random.h"

bool gp_order_is_running(const gp_agent *agent, const gp_order *order, const gp_roster rosters[2]) {
  const gp_order *own = &agent->order;
  if (own->kind != order->kind || own->strategy != order->strategy || own->cell != order->cell ||
      own->outside != order->outside || own->near != order->near || own->far != order->far ||
      own->amount != order->amount || own->timeout != order->timeout)
    return false;
  for (int which = GP_SUBJECTS; which <= GP_WATCHED; which++) {
    gp_roster roster = gp_order_roster(own, which);
    if (roster.count != rosters[which].count) return false;
    for (uint32_t i = 0; i < roster.count; i++)
      if (roster.items[i] != rosters[which].items[i]) return false;
  }
  return true;
}

static void free_rosters(gp_world *world, const gp_order *order) {
  for (int which = GP_SUBJECTS; which <= GP_WATCHED; which++)
    if (order->counts[which] > 1) gp_free(world->memory, order->rosters[which].many);
}

static bool copy_roster(gp_world *world, gp_order *order, int which, gp_roster roster) {
  uint64_t *items = &order->rosters[which].one;
  if (roster.count > 1)
    items = order->rosters[which].many = gp_alloc(world->memory, roster.count, sizeof *items);
  if (!items) return false;
  for (uint32_t i = 0; i < roster.count; i++) items[i] = roster.items[i];
  order->counts[which] = roster.count;
  return true;
}

static void count_order(gp_world *world, const gp_agent *agent, bool joins) {
  const gp_order *order = &agent->order;
  if (order->kind == GP_STEP) gp_page_of(world, agent->slot)->steppers += joins ? 1 : -1;
  gp_roster targets = gp_order_roster(order, GP_SUBJECTS);
  for (uint32_t i = 0; gp_order_has_targets(order) && i < targets.count; i++) {
    gp_agent *target = gp_agent_with(world, targets.items[i]);
    if (target && joins) target->pursuers++;
    else if (target) target->pursuers--;
  }
}

void gp_order_forget_way(gp_agent *agent) {
  gp_planner_cancel(agent);
  if (agent->order.strategy == GP_SHORTEST) gp_route_clear(agent);
  else agent->instinct = (gp_instinct){0};
  agent->wish = agent->obstacle = 0;
  agent->held = agent->delay = 0;
  agent->detours = 0;
  agent->tried_round = agent->jammed = false;
}

static void clear_order(gp_world *world, gp_agent *agent) {
  count_order(world, agent, false);
  free_rosters(world, &agent->order);
  if (agent->order.strategy != GP_SHORTEST) agent->route = (gp_route){0};
  agent->order = gp_default_order(GP_NO_ORDER);
  agent->wish = 0;
  agent->deferred = false;
  if (!agent->homesick) *gp_wake(world, agent->slot) = GP_FOREVER;
  gp_set_deadline(world, agent->slot, INFINITY);
}

void gp_order_drop(gp_world *world, gp_agent *agent) {
  gp_planner_cancel(agent);
  clear_order(world, agent);
}

static bool report(gp_world *world, gp_agent *agent, gp_outcome outcome) {
  gp_event event = {
      .agent = gp_id_of(agent), .order = agent->order.kind, .outcome = (uint8_t)outcome};
  if (!GP_PUSH(world->memory, world->events, event)) return false;
  agent->outcome = outcome & 15;
  return true;
}

// Its job goes on, since a script that chases in short spells must not start over each time.
bool gp_order_finish(gp_world *world, gp_agent *agent, gp_outcome outcome) {
  if (agent->order.kind == GP_NO_ORDER) return true;
  if (!report(world, agent, outcome)) return false;
  if (outcome == GP_ARRIVED) agent->gait = GP_RESTING;
  if (agent->job != GP_ROUTE_JOB) gp_planner_cancel(agent);
  clear_order(world, agent);
  return true;
}

static void resume_patrol(gp_agent *agent) {
  gp_roster points = gp_order_roster(&agent->order, GP_SUBJECTS);
  uint64_t hash = 0;
  for (uint32_t i = 0; i < points.count; i++) hash = gp_hash(hash, points.items[i]);
  if (agent->patrol_hash != (uint16_t)hash || agent->patrol_index >= points.count)
    agent->patrol_index = 0;
  agent->patrol_hash = (uint16_t)hash;
}

// What it knows of the way stays while the goal is much the same, so that a host may send an
// agent to a moving place on every frame.
static void keep_what_helps(gp_world *world, gp_agent *agent, gp_id former_quarry) {
  gp_goal goal;
  bool routed = agent->order.kind >= GP_GO_TO && agent->order.strategy == GP_SHORTEST;
  bool helps = routed && agent->job != GP_ESCAPE_JOB && gp_goal_of(world, agent, &goal) &&
               ((goal.target && agent->quarry == former_quarry && agent->gait == GP_HELD_UP) ||
                gp_route_helps(agent, &goal));
  if (!helps) gp_order_forget_way(agent);
  agent->outdated = true;
}

static void begin(gp_world *world, gp_agent *agent) {
  gp_id former_quarry = agent->quarry;
  agent->began = GP_MAX(world->now, agent->step_end);
  agent->sighted = 0;
  gp_order_set_deadline(world, agent);
  if (!gp_order_moves(&agent->order)) return;
  if (agent->order.kind == GP_PATROL) resume_patrol(agent);
  if (gp_order_pursues(&agent->order)) gp_goal_choose_quarry(world, agent, false);
  keep_what_helps(world, agent, former_quarry);
  // A follower that is ordered again goes on as it was: walking, resting or parked.
  bool follows = agent->order.kind == GP_FOLLOW,
       goes_on = follows && agent->quarry == former_quarry;
  if (!goes_on && (follows || agent->held == 0)) agent->gait = GP_RESTING; // until it sets off
  agent->homesick = false;
  agent->parked &= goes_on && agent->home == agent->cell;
  agent->home = agent->cell;
  if (!agent->parked) agent->strayed = 0;
  gp_rouse(world, agent);
}

bool gp_order_give(gp_world *world, gp_agent *agent, const gp_order *order,
                   const gp_roster rosters[2]) {
  gp_order fresh = *order;
  memset(fresh.counts, 0, sizeof fresh.counts);
  if (!copy_roster(world, &fresh, GP_SUBJECTS, rosters[GP_SUBJECTS]) ||
      !copy_roster(world, &fresh, GP_WATCHED, rosters[GP_WATCHED]) ||
      !gp_order_finish(world, agent, GP_REPLACED)) {
    free_rosters(world, &fresh);
    return false;
  }
  if (fresh.strategy != GP_SHORTEST) gp_route_free(world, agent);
  agent->order = fresh;
  count_order(world, agent, true);
  begin(world, agent);
  return true;
}

void gp_order_set_deadline(gp_world *world, const gp_agent *agent) {
  const gp_order *order = &agent->order;
  double span = order->kind == GP_WAIT ? GP_MIN(order->amount, order->timeout) : order->timeout;
  float deadline = INFINITY;
  if (order->counts[GP_WATCHED] || gp_order_needs_sight(order)) deadline = 0;
  else if (order->kind != GP_NO_ORDER && span < 1e30)
    deadline = (float)((agent->began + span) * (1 - 1e-6)); // early, despite rounding
  gp_set_deadline(world, agent->slot, deadline);
}

gp_outcome gp_order_expiry(const gp_agent *agent, double moment) {
  const gp_order *order = &agent->order;
  double spent = moment - agent->began + GP_INSTANT;
  if (order->kind == GP_WAIT && spent >= order->amount && order->amount <= order->timeout)
    return GP_DONE;
  return spent >= order->timeout ? GP_TIMEOUT : GP_NO_OUTCOME;
}
