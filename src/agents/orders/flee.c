// The order to get away from other agents, or from places.
#include "agents/navigation/distance.h"
#include "agents/navigation/escape.h"
#include "agents/orders/travel.h"

#define LAST_LOOK 0.75F // seconds that it waits before it counts as cornered

// A disc is off the middle of its cell, so it plans for a step more than it needs.
static void start(gp_actor *actor) {
  const gp_order *order = &actor->own->order;
  gp_set_goal(
      &actor->walk.trip,
      &(gp_goal){.kind = GP_AWAY,
                 .steps = (int32_t)ceilf(order->flee.distance) + (gp_crowd_of(actor) != NULL),
                 .targets = order->targets,
                 .dangers = order->points.count ? &order->points : NULL});
}

static bool is_in_range(void *context, const gp_agent *threat) {
  const gp_actor *actor = context;
  const gp_trip *trip = &actor->walk.trip;
  return gp_distance(gp_centre_of(trip->store, trip->agent), gp_centre_of(trip->store, threat)) <
         gp_span(trip->agent, threat, actor->own->order.flee.distance) - 2 * GP_REACH_SLACK;
}

// A shortcut for discs: a straight-line distance beyond the range needs no search, unless there are
// links.
static bool is_out_of_range(gp_actor *actor) {
  const gp_trip *trip = &actor->walk.trip;
  const gp_order *order = &actor->own->order;
  const gp_mover *point = &trip->agent->traits.profile->point->mover;
  if (!gp_crowd_of(actor) || point->grid->links.all.count) return false;
  for (uint32_t i = 0; i < order->points.count; i++) {
    const gp_waypoint *danger = &order->points.items[i];
    gp_position at = gp_moved(gp_middle_at(point, danger->cell), danger->offset);
    if (gp_distance(gp_centre_of(trip->store, trip->agent), at) - gp_bulk(trip->agent) <
        order->flee.distance - GP_REACH_SLACK)
      return false;
  }
  gp_filter filter = {trip->own->goal.steps + gp_disc_margin(trip->store), is_in_range, actor};
  return !gp_group_find(trip->store, &order->targets, trip->agent, filter);
}

static gp_outcome settle(gp_actor *actor) {
  if (!gp_trip_aim(&actor->walk.trip)) return GP_GONE;
  return is_out_of_range(actor) || gp_escape_is_over(&actor->walk.trip) ? GP_SAFE : GP_NO_OUTCOME;
}

// With nowhere better to go, it is cornered at once in a dead end. In a loop or a hall it first
// waits to see which way the threat will come.
static gp_outcome move(gp_actor *actor) {
  const gp_trip *trip = &actor->walk.trip;
  gp_order_state *own = &actor->own->state;
  gp_set_course(actor);
  if (actor->walk.course.advice == GP_GO || own->flee.odometer != trip->odometer)
    own->flee.stood = 0;
  own->flee.odometer = trip->odometer;
  if (gp_crowd_of(actor) && trip->target) {
    float gap = gp_distance(gp_centre_of(trip->store, trip->agent),
                            gp_centre_of(trip->store, trip->target));
    float left = gp_span(trip->agent, trip->target, actor->own->order.flee.distance) - gap;
    if (left > 0) gp_wake_in(actor, (left - GP_REACH_SLACK) * gp_pace(trip->agent));
  }
  if (actor->walk.course.advice != GP_STAY)
    return gp_follow_course(actor) ? GP_CORNERED : GP_NO_OUTCOME;
  if (gp_escape_is_over(trip)) return GP_SAFE;
  if (trip->own->route.partial || own->flee.stood >= LAST_LOOK) return GP_CORNERED;
  own->flee.stood += (float)gp_stand(actor, 0.25);
  return GP_NO_OUTCOME;
}

static const gp_member arguments[] = {GP_DISTANCE(flee.distance), {0}};
static const gp_member state[] = {GP_STATE(flee.stood), {0}};
static const gp_member working_state[] = {GP_STATE(flee.odometer), {0}};

const gp_order_class gp_flee_class = {.arguments = arguments,
                                      .state = state,
                                      .working_state = working_state,
                                      .goals = 1 << GP_AWAY,
                                      .has_targets = true,
                                      .start = start,
                                      .settle = settle,
                                      .move = move};
