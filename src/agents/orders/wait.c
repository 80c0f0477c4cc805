// The order to stand still. Its duration is handled with the timeouts, in turn.c.
#include "agents/orders/sighting.h"
#include "agents/store/pose.h"

// Turns the agent to face its target for as long as it sees it.
static gp_outcome look(gp_actor *actor) {
  const gp_trip *trip = &actor->walk.trip;
  const gp_group *watched = &actor->own->order.targets;
  if (!gp_group_is_set(watched)) return GP_NO_OUTCOME;
  const gp_agent *seen = gp_nearest_seen(trip->store, trip->agent, watched);
  gp_note_sighting(actor, seen, &actor->own->state.wait.in_sight);
  if (!seen) return GP_NO_OUTCOME;
  if (gp_crowd_of(actor)) {
    gp_vector way =
        gp_between(gp_centre_of(trip->store, trip->agent), gp_centre_of(trip->store, seen));
    gp_pose_face(trip->store, trip->agent, way.x, way.y);
    return GP_NO_OUTCOME;
  }
  gp_rect own = gp_body_of(trip->agent), theirs = gp_drawn_body(trip->store, seen);
  const gp_grid *grid = &trip->store->map->grid;
  gp_position first =
      gp_page_offset(grid, (gp_point){own.x0, own.y0}, (gp_point){theirs.x0, theirs.y0});
  gp_position last =
      gp_page_offset(grid, (gp_point){own.x1, own.y1}, (gp_point){theirs.x1, theirs.y1});
  gp_pose_face(trip->store, trip->agent, first.x + last.x, first.y + last.y);
  return GP_NO_OUTCOME;
}

static const gp_member arguments[] = {GP_SECONDS(wait.seconds), {0}};
static const gp_member state[] = {GP_STATE(wait.in_sight), {0}};

const gp_order_class gp_wait_class = {
    .arguments = arguments, .state = state, .manners.keeps_place = true, .look = look};
