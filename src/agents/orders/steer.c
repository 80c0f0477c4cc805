// The order to walk in a direction, as a stick or keys give it.
#include "agents/orders/actor.h"

static gp_outcome move(gp_actor *actor) {
  gp_vector wanted = actor->own->order.steer.direction;
  if (gp_is_zero(wanted)) gp_stand(&actor->trip, 4);
  else gp_movement_of(actor)->steer(&actor->trip, wanted);
  return GP_NO_OUTCOME;
}

static const gp_member arguments[] = {GP_PAIR(gp_order, steer.direction, -1, 1), {0}};

const gp_order_class gp_steer_class = {
    .arguments = arguments, .manners.keeps_to_way = true, .is_firm = true, .move = move};
