// The order to walk to a place.
#include "agents/navigation/route.h"
#include "agents/orders/travel.h"

static void start(gp_actor *actor) {
  const gp_order *order = &actor->own->order;
  gp_aim_for(actor,
             &(gp_goal){.kind = GP_PLACE,
                        .strategy = (uint8_t)order->strategy,
                        .outside = order->go_to.outside,
                        .cluster = order->go_to.gathers ? order->go_to.squad : 0,
                        .cell = order->go_to.cell},
             (gp_arrival){order->go_to.within, order->go_to.offset, false});
  gp_movement_of(actor)->set_manners(&actor->trip,
                                     (gp_manners){.speed_limit = order->go_to.speed_limit});
}

static gp_outcome settle(gp_actor *actor) {
  gp_trip_aim(&actor->trip);
  return gp_place_within(actor, actor->own->order.go_to.within) ? GP_ARRIVED : GP_NO_OUTCOME;
}

static bool is_fellow(const gp_agent *agent, const gp_agent *other) {
  const gp_order *own = &gp_assignment_of(agent)->order, *theirs = &gp_assignment_of(other)->order;
  return theirs->kind == GP_GO_TO && theirs->go_to.squad == own->go_to.squad &&
         other->traits.profile == agent->traits.profile;
}

// Two of a squad who would have to pass each other trade their places instead.
static bool trade_places(gp_actor *actor) {
  const gp_trip *trip = &actor->trip;
  const gp_grid *grid = &trip->store->map->grid;
  gp_agent *other = gp_movement_of(actor)->in_the_way(trip);
  if (!other || !is_fellow(trip->agent, other)) return false;
  gp_actor fellow = gp_actor_of(actor->orders, other);
  gp_cell own = actor->own->order.go_to.cell, theirs = fellow.own->order.go_to.cell;
  gp_point a = gp_corner_of(trip->agent), b = gp_corner_of(other);
  gp_point a_place = gp_point_of(grid, own), b_place = gp_point_of(grid, theirs);
  if ((a.x - b.x) * (a_place.x - b_place.x) + (a.y - b.y) * (a_place.y - b_place.y) >= 0 ||
      !gp_route_is_direct(trip))
    return false;
  actor->own->order.go_to.cell = theirs;
  fellow.own->order.go_to.cell = own;
  start(actor);
  start(&fellow);
  gp_wake(trip->store, other);
  gp_wake(trip->store, trip->agent);
  return true;
}

static gp_outcome move(gp_actor *actor) {
  gp_set_course(actor);
  bool may_trade = actor->own->order.go_to.squad && actor->trip.course.advice == GP_GO;
  return may_trade && trade_places(actor) ? GP_NO_OUTCOME : gp_follow_course(actor);
}

static const gp_member arguments[] = {GP_REFERENCE(gp_order, go_to.cell, GP_IS_CELL),
                                      GP_PAIR(gp_order, go_to.offset, -1, GP_MAX_BODY),
                                      GP_DISTANCE(go_to.within),
                                      GP_RANGED(gp_order, go_to.speed_limit, 0, 1e9),
                                      GP_ARGUMENT(go_to.squad),
                                      GP_ARGUMENT(go_to.gathers),
                                      GP_ARGUMENT(go_to.outside),
                                      {0}};

const gp_order_class gp_go_to_class = {
    .arguments = arguments, .goals = 1 << GP_PLACE, .start = start, .settle = settle, .move = move};
