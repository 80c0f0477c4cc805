// The order to stand until the host has an answer. The host ends it.
#include "agents/orders/actor.h"

static void start(gp_actor *actor) {
  gp_assignment *own = actor->own;
  if (own->order.await.resumes) own->order.timeout = own->recall.await_left;
}

static gp_outcome settle(gp_actor *actor) {
  return actor->own->order.await.is_answered ? GP_DONE : GP_NO_OUTCOME;
}

static const gp_member arguments[] = {
    GP_ARGUMENT(await.is_answered), GP_ARGUMENT(await.resumes), GP_ARGUMENT(await.suspends), {0}};

const gp_order_class gp_await_class = {
    .arguments = arguments, .manners.keeps_place = true, .start = start, .settle = settle};
