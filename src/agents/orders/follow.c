// The order to keep up with another agent for ever.
#include "agents/movement/cells/step.h"
#include "agents/orders/travel.h"
#include "agents/store/pose.h"

#define SETTLED 1.0 // the seconds after which a leader is not just passing through

// One that is ordered again while on its way keeps going.
static void start(gp_actor *actor) {
  gp_trip *trip = &actor->walk.trip;
  const gp_order *order = &actor->own->order;
  gp_destination former = trip->agent->stance.destination;
  gp_set_goal(trip, &(gp_goal){.kind = GP_TARGET,
                               .strategy = (uint8_t)order->strategy,
                               .steps = order->follow.near,
                               .targets = order->targets});
  bool was_moving = trip->agent->pose.move_end >= gp_clock(trip->store) - GP_INSTANT;
  actor->own->state.follow.resting = former != trip->agent->stance.destination || !was_moving;
  if (gp_trip_aim(trip)) gp_remember(&actor->own->recall, trip->target);
}

static gp_outcome settle(gp_actor *actor) {
  if (!gp_trip_aim(&actor->walk.trip)) return GP_GONE;
  gp_remember(&actor->own->recall, actor->walk.trip.target);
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

static double stood_for(const gp_trip *trip, const gp_agent *agent) {
  return gp_clock(trip->store) - agent->pose.move_end;
}

// A free cell beside the agent that is less in the way. It leaves its leader's side for one only
// to clear a doorway.
static gp_cell better_resting_place(const gp_trip *trip) {
  const gp_mover *mover = gp_mover_of(trip->agent);
  gp_cell here = trip->agent->pose.cell, best = 0;
  int own = obstruction(mover, here), least = 2 * own;
  double at_rest = GP_MIN(stood_for(trip, trip->agent), stood_for(trip, trip->target));
  bool may_leave = own == 2 && at_rest >= SETTLED;
  GP_EACH_MOVE(direction, own && at_rest > GP_INSTANT ? gp_moves(mover, here) : 0) {
    gp_cell cell = gp_neighbour(mover->grid, here, direction);
    if (mover->ground[cell] > mover->ground[here] || gp_blocker(trip->store, trip->agent, cell))
      continue;
    bool near = gp_trip_ends_at(trip, cell);
    int score = 2 * obstruction(mover, cell) + !near;
    if (score >= least || !(near || may_leave)) continue;
    least = score;
    best = cell;
  }
  return best;
}

static bool may_rest(const gp_actor *actor) {
  const gp_trip *trip = &actor->walk.trip;
  const gp_order_state *own = &actor->own->state;
  const gp_order *order = &actor->own->order;
  if (!own->follow.resting) return gp_target_within(trip, order->follow.near);
  return (own->follow.cell == trip->agent->pose.cell && own->follow.odometer == trip->odometer &&
          own->follow.version == (uint32_t)trip->store->map->grid.version) ||
         gp_target_within(trip, order->follow.far);
}

// Whether its last step would be into a doorway that it would only have to clear again.
static bool stops_short(const gp_walk *walk) {
  const gp_trip *trip = &walk->trip;
  const gp_mover *mover = gp_mover_of(trip->agent);
  return stood_for(trip, trip->target) >= SETTLED && walk->course.next &&
         gp_is_doorway(mover, walk->course.next) && !gp_is_doorway(mover, trip->agent->pose.cell) &&
         gp_trip_ends_at(trip, walk->course.next);
}

static void rest(gp_actor *actor) {
  const gp_trip *trip = &actor->walk.trip;
  gp_order_state *own = &actor->own->state;
  gp_pause_trip(trip);
  gp_show_activity(trip->agent, GP_IDLE, 0);
  gp_cell better = better_resting_place(trip);
  if (better) gp_take_step(actor->walk.traffic, trip->agent, better);
  else gp_stand(actor, 0.25);
  own->follow.resting = true;
  own->follow.cell = trip->agent->pose.cell;
  own->follow.odometer = trip->odometer;
  own->follow.version = (uint32_t)trip->store->map->grid.version;
}

static gp_outcome move(gp_actor *actor) {
  if (!may_rest(actor)) {
    gp_set_course(actor);
    if (!stops_short(&actor->walk)) {
      actor->own->state.follow.resting = false;
      return gp_follow_course(actor) == GP_STUCK ? GP_STUCK : GP_NO_OUTCOME;
    }
  }
  rest(actor);
  return GP_NO_OUTCOME;
}

static const gp_member arguments[] = {GP_ARGUMENT(follow.near), GP_ARGUMENT(follow.far), {0}};
static const gp_member state[] = {
    GP_STATE(follow.resting), GP_STATE(follow.cell), GP_STATE(follow.odometer), {0}};

const gp_order_class gp_follow_class = {.arguments = arguments,
                                        .state = state,
                                        .has_targets = true,
                                        .start = start,
                                        .settle = settle,
                                        .move = move};
