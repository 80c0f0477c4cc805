// The order to go round a list of points.
#include "agents/orders/travel.h"
#include "base/random.h"

static void head_for(gp_actor *actor, uint32_t index) {
  const gp_order *order = &actor->own->order;
  if (index >= order->patrol.count) index = 0;
  actor->own->recall.patrol_index = (uint16_t)index;
  gp_set_goal(&actor->walk.trip, &(gp_goal){.kind = GP_PLACE, .cell = order->patrol.points[index]});
  gp_trip_aim(&actor->walk.trip);
}

// The same points again resume the round.
static void start(gp_actor *actor) {
  const gp_order *order = &actor->own->order;
  gp_recall *recall = &actor->own->recall;
  uint64_t hash = 0;
  for (uint32_t i = 0; i < order->patrol.count; i++) hash = gp_hash(hash, order->patrol.points[i]);
  head_for(actor, recall->patrol_hash == (uint32_t)hash ? recall->patrol_index : 0);
  recall->patrol_hash = (uint32_t)hash;
}

static gp_outcome settle(gp_actor *actor) {
  gp_trip *trip = &actor->walk.trip;
  gp_trip_aim(trip);
  for (uint32_t left = actor->own->order.patrol.count; left && trip->agent->pose.cell == trip->aim;
       left--)
    head_for(actor, actor->own->recall.patrol_index + 1U);
  return GP_NO_OUTCOME;
}

// A point that others keep it from is left out of this round.
static gp_outcome move(gp_actor *actor) {
  const gp_trip *trip = &actor->walk.trip;
  gp_outcome outcome = trip->agent->pose.cell == trip->aim ? GP_BLOCKED : gp_travel(actor);
  if (outcome != GP_BLOCKED) return outcome;
  head_for(actor, actor->own->recall.patrol_index + 1U);
  gp_stand(actor, 1);
  return GP_NO_OUTCOME;
}

static const gp_member arguments[] = {GP_ARGUMENT(patrol.count), {0}};

const gp_order_class gp_patrol_class = {
    .arguments = arguments, .start = start, .settle = settle, .move = move};
