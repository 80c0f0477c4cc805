// The order to pursue another agent until it is within reach.
#include "agents/orders/senses.h"
#include "agents/orders/travel.h"

static bool needs_sight(const gp_order *order) { return order->chase.lose_after < GP_FOREVER; }

static void aim_at(gp_actor *actor, gp_group targets) {
  const gp_order *order = &actor->own->order;
  gp_set_goal(&actor->walk.trip, &(gp_goal){.kind = GP_TARGET,
                                            .strategy = (uint8_t)order->strategy,
                                            .steps = order->chase.within,
                                            .targets = targets});
}

// It starts out knowing where the nearest target is.
static void start(gp_actor *actor) {
  const gp_trip *trip = &actor->walk.trip;
  gp_assignment *own = actor->own;
  const gp_agent *nearest = gp_group_nearest(trip->store, &own->order.targets, trip->agent);
  if (nearest) gp_remember(&own->recall, nearest);
  own->state.chase.post = trip->agent->pose.cell;
  own->state.chase.odometer = trip->agent->pose.odometer;
  if (!needs_sight(&own->order)) aim_at(actor, own->order.targets);
}

static gp_outcome look(gp_actor *actor) {
  const gp_trip *trip = &actor->walk.trip;
  gp_assignment *own = actor->own;
  if (!needs_sight(&own->order)) return GP_NO_OUTCOME;
  if (!gp_group_any(trip->store, &own->order.targets, trip->agent)) return GP_GONE;
  const gp_agent *seen = gp_nearest_seen(trip->store, trip->agent, &own->order.targets);
  own->state.chase.in_sight = seen;
  if (seen) {
    gp_remember(&own->recall, seen);
    own->state.chase.sighted = gp_clock(trip->store);
    return GP_NO_OUTCOME;
  }
  double unseen = gp_clock(trip->store) - GP_MAX(own->state.chase.sighted, own->began);
  return unseen >= own->order.chase.lose_after - GP_INSTANT ? GP_LOST : GP_NO_OUTCOME;
}

static void aim_by_sight(gp_actor *actor) {
  const gp_assignment *own = actor->own;
  if (own->state.chase.in_sight) aim_at(actor, (gp_group){.count = 1, .one = own->recall.quarry});
  else
    gp_set_goal(&actor->walk.trip, &(gp_goal){.kind = GP_PLACE,
                                              .strategy = (uint8_t)own->order.strategy,
                                              .cell = own->recall.last_seen});
}

static gp_outcome settle(gp_actor *actor) {
  gp_trip *trip = &actor->walk.trip;
  if (needs_sight(&actor->own->order)) aim_by_sight(actor);
  if (!gp_trip_aim(trip)) return GP_GONE;
  if (!trip->target) return GP_NO_OUTCOME;
  const gp_agent *reached = gp_target_within(trip, actor->own->order.chase.within);
  gp_remember(&actor->own->recall, reached ? reached : trip->target);
  return reached ? GP_ARRIVED : GP_NO_OUTCOME;
}

// It measures only when its steps since the last measure could have used up the slack. Near the
// leash's end it takes no step that was not measured.
static bool strains_leash(gp_actor *actor) {
  enum { LONGEST_MOVE = 8 };
  gp_walk *walk = &actor->walk;
  const gp_agent *agent = walk->trip.agent;
  const gp_grid *grid = gp_mover_of(agent)->grid;
  gp_order_state *own = &actor->own->state;
  int leash = actor->own->order.chase.leash;
  uint64_t most = (uint64_t)own->chase.from_post + (agent->pose.odometer - own->chase.odometer);
  gp_set_manners(walk, (gp_manners){.keeps_to_way = most + LONGEST_MOVE > (uint64_t)leash});
  if (most < (uint64_t)leash) return false;
  int steps = gp_steps_between(walk->trip.store, agent, gp_body(grid, own->chase.post, 1),
                               gp_body(grid, walk->course.next, 1), leash);
  own->chase.from_post = (uint32_t)steps + 1;
  own->chase.odometer = agent->pose.odometer;
  return steps > leash;
}

// Where the target was last seen, it stands until it sees it again or gives up.
static gp_outcome move(gp_actor *actor) {
  const gp_trip *trip = &actor->walk.trip;
  if (trip->target || trip->agent->pose.cell != trip->aim) {
    gp_set_course(actor);
    bool is_leashed = actor->own->order.chase.leash < GP_MAX_STEPS;
    if (is_leashed && actor->walk.course.next && strains_leash(actor)) return GP_LEASHED;
    gp_outcome outcome = gp_follow_course(actor);
    if (trip->target || outcome != GP_NO_WAY) return outcome;
  }
  gp_stand(actor, 0.25);
  return GP_NO_OUTCOME;
}

static const gp_member arguments[] = {
    GP_ARGUMENT(chase.within), GP_ARGUMENT(chase.leash), GP_ARGUMENT(chase.lose_after), {0}};
static const gp_member state[] = {GP_STATE(chase.sighted),   GP_STATE(chase.post),
                                  GP_STATE(chase.from_post), GP_STATE(chase.odometer),
                                  GP_STATE(chase.in_sight),  {0}};

const gp_order_class gp_chase_class = {.arguments = arguments,
                                       .state = state,
                                       .has_targets = true,
                                       .start = start,
                                       .look = look,
                                       .settle = settle,
                                       .move = move};
