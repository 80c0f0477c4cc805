// The order to stand still. Its duration is handled with the timeouts, in turn.c.
#include "agents/orders/sighting.h"

// Turns the agent to face its target for as long as it sees it.
static gp_outcome look(gp_actor *actor) {
  const gp_trip *trip = &actor->trip;
  const gp_group *watched = &actor->own->order.targets;
  if (!gp_group_is_set(watched)) return GP_NO_OUTCOME;
  const gp_agent *seen = gp_nearest_seen(trip->store, trip->agent, watched);
  gp_note_sighting(actor, seen, &actor->own->state.wait.in_sight);
  if (seen) gp_face(actor, trip->store->shape->way_to(trip->store, trip->agent, seen));
  return GP_NO_OUTCOME;
}

static const gp_member arguments[] = {GP_SECONDS(wait.seconds), {0}};
static const gp_member state[] = {GP_STATE(wait.in_sight), {0}};

const gp_order_class gp_wait_class = {
    .arguments = arguments, .state = state, .manners.keeps_place = true, .look = look};
