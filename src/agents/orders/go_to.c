// The order to walk to a place.
#include "agents/orders/travel.h"

static void start(gp_actor *actor) {
  const gp_order *order = &actor->own->order;
  gp_set_goal(&actor->walk.trip, &(gp_goal){.kind = GP_PLACE,
                                            .strategy = (uint8_t)order->strategy,
                                            .outside = order->go_to.outside,
                                            .steps = order->go_to.within,
                                            .cell = order->go_to.cell});
  gp_set_manners(&actor->walk, (gp_manners){.speed_limit = order->go_to.speed_limit});
}

static gp_outcome settle(gp_actor *actor) {
  gp_trip *trip = &actor->walk.trip;
  gp_trip_aim(trip);
  return gp_trip_ends_at(trip, trip->agent->pose.cell) ? GP_ARRIVED : GP_NO_OUTCOME;
}

static const gp_member arguments[] = {GP_ARGUMENT(go_to.cell),
                                      GP_ARGUMENT(go_to.within),
                                      GP_ARGUMENT(go_to.speed_limit),
                                      GP_ARGUMENT(go_to.outside),
                                      {0}};

const gp_order_class gp_go_to_class = {
    .arguments = arguments, .start = start, .settle = settle, .move = gp_travel};
