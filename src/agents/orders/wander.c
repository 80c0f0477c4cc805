// The order to roam: a random walk in straight legs, with pauses between them.
#include "agents/orders/actor.h"
#include "base/random.h"

static void start(gp_actor *actor) {
  gp_cell given = actor->own->order.wander.centre;
  actor->own->state.wander.centre =
      given ? given : actor->trip.store->shape->cell(actor->trip.store, actor->trip.agent);
  actor->own->state.wander.steps_left = 0;
}

static gp_outcome move(gp_actor *actor) {
  const gp_trip *trip = &actor->trip;
  gp_stroll *stroll = &actor->own->state.wander;
  double radius = actor->own->order.wander.radius;
  if (stroll->steps_left && gp_movement_of(actor)->stroll_on(trip, stroll, radius))
    return GP_NO_OUTCOME;
  uint32_t pause = stroll->may_pause ? gp_random_below(&trip->store->random, 3) : 0;
  if (!pause && gp_movement_of(actor)->begin_stroll(trip, stroll, radius)) return GP_NO_OUTCOME;
  stroll->steps_left = 0;
  stroll->may_pause = false;
  gp_stand(trip, GP_MAX(pause, 1));
  return GP_NO_OUTCOME;
}

static const gp_member arguments[] = {GP_RANGED(gp_order, wander.radius, 0, 2 * GP_MAX_SIDE),
                                      GP_REFERENCE(gp_order, wander.centre, GP_IS_CELL_OR_0),
                                      {0}};
static const gp_member state[] = {GP_STATE_CELL(wander.centre, GP_IS_CELL), {0}};
static const gp_member working_state[] = {
    GP_RANGED(gp_order_state, wander.direction, 0, 7),
    GP_PAIR(gp_order_state, wander.end, -2 * GP_MAX_SIDE, 2 * GP_MAX_SIDE),
    GP_RANGED(gp_order_state, wander.steps_left, 0, GP_LONGEST_STROLL),
    GP_STATE(wander.may_pause),
    {0}};

const gp_order_class gp_wander_class = {.arguments = arguments,
                                        .state = state,
                                        .working_state = working_state,
                                        .start = start,
                                        .move = move,
                                        .relocate = start};
