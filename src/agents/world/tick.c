// Advances a world. Agents act in rounds of one step each, and the planner runs between rounds.
#include <math.h>

#include "agents/movement/cells/homing.h"
#include "agents/movement/cells/step.h"
#include "agents/navigation/flow.h"
#include "agents/navigation/navigation.h"
#include "agents/orders/conduct.h"
#include "agents/orders/orders.h"
#include "agents/orders/senses.h"
#include "agents/world/prefetch.h"

#define LONGEST_TICK 1e6
#define DEFAULT_NODES_PER_SECOND (60 * 3072.0)
#define HORDE_MEMORY 5.0 // seconds

static const gp_conduct *const conducts[] = {
    [GP_STEP] = &gp_stepping,   [GP_WANDER] = &gp_wandering,  [GP_FLEE] = &gp_fleeing,
    [GP_GO_TO] = &gp_going,     [GP_PATROL] = &gp_patrolling, [GP_CHASE] = &gp_chasing,
    [GP_FOLLOW] = &gp_following};

static bool has_time(const gp_world *world) { return world->clock < world->now - GP_INSTANT; }

static gp_outcome move(gp_world *world, gp_agent *agent, const gp_goal *goal) {
  gp_order_kind kind = agent->order.kind;
  if (agent->traits.speed == 0) {
    gp_rest(world, agent, 0.25);
    return kind == GP_STEP ? GP_BLOCKED : GP_NO_OUTCOME;
  }
  if (kind == GP_STEP || gp_mover_of(agent)->ground[agent->cell])
    return conducts[kind]->move(world, agent, goal);
  if (gp_travel_unbury(world, agent, kind >= GP_GO_TO ? goal : NULL)) {
    gp_order_forget_way(agent);
    return GP_NO_OUTCOME;
  }
  gp_rest(world, agent, 2);
  if (kind == GP_FLEE) return GP_CORNERED;
  return kind == GP_FOLLOW ? GP_NO_OUTCOME : GP_NO_WAY;
}

// Arriving at the very moment of a timeout counts as arriving.
static gp_outcome carry_out(gp_world *world, gp_agent *agent) {
  const gp_conduct *conduct = conducts[agent->order.kind];
  gp_goal goal;
  gp_outcome outcome = GP_NO_OUTCOME, expiry = gp_order_expiry(agent, world->clock);
  if (expiry && gp_order_expiry(agent, world->clock - 2 * GP_INSTANT)) return expiry;
  gp_outcome noticed = gp_look(world, agent);
  if (noticed == GP_SPOTTED) return noticed;
  if (agent->order.kind >= GP_FLEE && !gp_goal_of(world, agent, &goal)) return GP_GONE;
  bool buried = agent->order.kind != GP_STEP && !gp_mover_of(agent)->ground[agent->cell];
  if (conduct->settle && !buried) outcome = conduct->settle(world, agent, &goal);
  if (!outcome) outcome = noticed ? noticed : expiry;
  if (world->failed) return GP_NO_OUTCOME; // it may have measured wrongly
  return outcome || !has_time(world) ? outcome : move(world, agent, &goal);
}

static void decide(gp_world *world, gp_agent *agent) {
  double *wake = gp_wake(world, agent->slot);
  *wake = world->clock = GP_MAX(*wake, world->start);
  agent->round = world->round;
  // Room for its order's end, and for the triggers under it and under all whom it may displace.
  size_t body = (size_t)world->largest_body, most_events = 1 + 10 * body * body;
  if (!gp_got(world, GP_RESERVE(world->memory, world->events, world->events.count + most_events)))
    return;
  if (!gp_order_moves(&agent->order)) {
    if (!agent->homesick) *wake = GP_FOREVER;
    else if (has_time(world)) gp_go_home(world, agent);
    return;
  }
  gp_outcome outcome = carry_out(world, agent);
  if (outcome == GP_BLOCKED && agent->order.kind == GP_STEP) agent->gait = GP_RESTING;
  if (outcome) gp_order_finish(world, agent, outcome);
}

static bool is_due(const gp_world *world, uint32_t slot) {
  return *gp_wake(world, slot) <= world->now + GP_INSTANT;
}

// Lets an agent act, after those in its way that are about to.
static void act(gp_world *world, uint32_t slot) {
  world->waiting.count = 0;
  for (;;) {
    world->goes_first = 0;
    decide(world, gp_agent_in(world, slot));
    if (world->goes_first) {
      if (!gp_got(world, GP_PUSH(world->memory, world->waiting, slot))) return;
      slot = world->goes_first;
      continue;
    }
    do {
      if (world->waiting.count == 0) return;
      slot = world->waiting.items[--world->waiting.count];
    } while (!gp_agent_in(world, slot)->wish); // a swap has moved it meanwhile
  }
}

static bool list_due(gp_world *world) {
  double limit = world->now + GP_INSTANT;
  world->due.count = 0;
  for (uint32_t page = 0; page < world->pages.count; page++) {
    if (!GP_RESERVE(world->memory, world->due, (size_t)world->due.count + GP_PAGE)) return false;
    const double *wakes = world->pages.items[page]->wake;
    uint32_t *due = world->due.items, count = world->due.count;
    uint64_t bits = 0;
    for (int i = GP_PAGE - 1; i >= 0; i -= 4) // unrolled, since the loop costs as much as its body
      bits = bits << 4 | (uint64_t)((wakes[i] <= limit) << 3 | (wakes[i - 1] <= limit) << 2 |
                                    (wakes[i - 2] <= limit) << 1 | (wakes[i - 3] <= limit));
    for (; bits; bits &= bits - 1) due[count++] = page * GP_PAGE + (uint32_t)gp_lowest_bit(bits);
    world->due.count = count;
  }
  return true;
}

// Players' steps go first, so that monsters answer them in the same turn.
static void play_steps(gp_world *world) {
  for (uint32_t i = 0; i < world->due.count; i++) {
    if (!gp_page_of(world, world->due.items[i])->steppers) continue;
    const gp_agent *agent = gp_agent_in(world, world->due.items[i]);
    if (agent->order.kind == GP_STEP && agent->round != world->round && is_due(world, agent->slot))
      act(world, agent->slot);
  }
}

// An agent whose step ends with the tick learns its outcome, and is then done.
static void play_round(gp_world *world) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < world->due.count; i++) {
    uint32_t slot = world->due.items[i];
    bool done = false;
    gp_prefetch_due(world, i);
    if (gp_agent_in(world, slot)->round != world->round && is_due(world, slot)) {
      done = *gp_wake(world, slot) >= world->now - GP_INSTANT ||
             world->start >= world->now - GP_INSTANT;
      act(world, slot);
    }
    if (!done && is_due(world, slot)) world->due.items[kept++] = slot;
  }
  world->due.count = kept;
}

// A huge tick or speed must take bounded time, so past a limit the agents lose the rest of it.
static void play_rounds(gp_world *world) {
  uint64_t decisions_left = ((uint64_t)1 << 20) + 16 * (uint64_t)world->count;
  world->round++;
  play_steps(world);
  while (world->due.count && world->due.count < decisions_left && !world->failed) {
    decisions_left -= world->due.count;
    play_round(world);
    gp_planner_run(world, 0);
    world->round++;
  }
}

static void check_limits(gp_world *world, gp_agent *agent) {
  gp_outcome outcome = gp_look(world, agent);
  if (outcome == GP_LOST &&
      !gp_nearest_of(world, agent, gp_order_roster(&agent->order, GP_SUBJECTS), false))
    outcome = GP_GONE;
  if (!outcome) outcome = gp_order_expiry(agent, world->now);
  if (outcome) gp_got(world, gp_order_finish(world, agent, outcome));
}

static void check_deadlines(gp_world *world) {
  float limit = (float)(world->now + GP_INSTANT);
  world->clock = world->now;
  for (uint32_t index = 0; index < world->pages.count; index++) {
    gp_page *page = world->pages.items[index];
    if (page->soonest > limit) continue;
    float soonest = INFINITY;
    for (int i = 0; i < GP_PAGE; i++) {
      if (page->deadline[i] <= limit) check_limits(world, &page->agents[i]);
      soonest = GP_MIN(soonest, page->deadline[i]);
    }
    page->soonest = soonest;
  }
}

static void tell_pursuers(gp_world *world) {
  world->target_left = false;
  GP_EACH_AGENT(agent, world) {
    if (gp_order_has_targets(&agent->order) &&
        !gp_nearest_of(world, agent, gp_order_roster(&agent->order, GP_SUBJECTS), false))
      gp_got(world, gp_order_finish(world, agent, GP_GONE));
  }
}

// Profiles without tables belong to no agent, since spawning builds them.
static bool catch_up(const gp_world *world) {
  for (gp_profile *profile = world->map->profiles; profile; profile = profile->next)
    if (profile->mover.ground && !gp_profile_catch_up(profile)) return false;
  return true;
}

// By default a long tick, such as a whole turn, gets the work of the frames that it stands for.
static uint64_t budget_for(const gp_world *world, double dt) {
  if (world->budget) return world->budget;
  return (uint64_t)(DEFAULT_NODES_PER_SECOND * GP_MIN(GP_MAX(dt, 1 / 60.0), 4) + 0.5);
}

bool gp_world_tick(gp_world *world, double dt) {
  if (!catch_up(world)) return false;
  world->failed = false;
  world->stats = (gp_stats){0};
  world->ticks++;
  world->clock = world->start = world->now;
  world->now += GP_MIN(dt, LONGEST_TICK);
  world->elapsed += dt;
  if (world->target_left) tell_pursuers(world);
  gp_hordes_disband(world, world->start - GP_MAX(HORDE_MEMORY, 2 * dt));
  uint64_t budget = budget_for(world, dt);
  gp_planner_grant(&world->planner, budget);
  gp_planner_run(world, budget / 2); // the other half is first for what this tick asks
  if (gp_got(world, list_due(world))) play_rounds(world);
  gp_planner_run(world, 0);
  check_deadlines(world);
  return !world->failed;
}
