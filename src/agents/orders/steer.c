// The order to walk in a direction, as a stick or keys give it.
#include "agents/movement/cells/traffic.h"
#include "agents/orders/travel.h"
#include "agents/store/pose.h"

// The legal step nearest to the wanted direction that is free, or held by an agent that would make
// room. The threshold lets it slide along walls, but not at right angles to that direction.
static int best_direction(const gp_store *store, const gp_agent *agent, gp_vector wanted) {
  int best = GP_NO_DIRECTION;
  float most = 0.3F;
  GP_EACH_MOVE(direction, gp_moves(gp_mover_of(agent), agent->pose.cell)) {
    gp_position way = gp_page_step(&store->map->grid, gp_corner_of(agent), direction);
    gp_vector step = gp_unit((gp_vector){(float)way.x, (float)way.y});
    const gp_agent *other =
        gp_blocker(store, agent, gp_neighbour(&store->map->grid, agent->pose.cell, direction));
    float score = gp_dot(step, gp_unit(wanted));
    if (score <= most || (other && !gp_may_displace(store, agent, other))) continue;
    most = score;
    best = direction;
  }
  return best;
}

static void step_that_way(gp_actor *actor, gp_vector wanted) {
  const gp_trip *trip = &actor->walk.trip;
  gp_manners manners = gp_steer_class.manners;
  manners.speed_limit = (float)trip->agent->traits.speed * GP_MIN(gp_length(wanted), 1);
  gp_adopt_manners(actor, manners);
  gp_pose_face(trip->store, trip->agent, wanted.x, wanted.y);
  int direction = best_direction(trip->store, trip->agent, wanted);
  if (direction == GP_NO_DIRECTION || gp_advance_straight(&actor->walk, direction) == GP_HELD_FAST)
    gp_stand(actor, 0.25);
}

static gp_outcome move(gp_actor *actor) {
  gp_agent *agent = actor->walk.trip.agent;
  gp_vector wanted = actor->own->order.steer.direction;
  if (gp_is_zero(wanted)) {
    gp_stand(actor, 4);
  } else if (gp_crowd_of(actor)) {
    gp_drive_disc(gp_crowd_of(actor), agent, wanted);
    gp_show_activity(agent, GP_WALKING, 0);
    gp_wake_in(actor, 1);
  } else {
    step_that_way(actor, wanted);
  }
  return GP_NO_OUTCOME;
}

static const gp_member arguments[] = {GP_PAIR(gp_order, steer.direction, -1, 1), {0}};

const gp_order_class gp_steer_class = {
    .arguments = arguments, .manners = {.firm = true, .keeps_to_way = true}, .move = move};
