// The order to take one step.
#include "agents/movement/cells/traffic.h"
#include "agents/orders/actor.h"
#include "agents/store/pose.h"

// Nobody displaces it, so any move since it tried was its own step.
static gp_outcome settle(gp_actor *actor) {
  bool has_moved = actor->walk.trip.agent->stance.activity == GP_WALKING;
  return actor->own->state.step.has_tried && has_moved ? GP_ARRIVED : GP_NO_OUTCOME;
}

static gp_outcome move(gp_actor *actor) {
  gp_agent *agent = actor->walk.trip.agent;
  int direction = actor->own->order.step.direction;
  if (agent->traits.speed == 0) return GP_BLOCKED;
  gp_pose_face(agent, gp_dx[direction], gp_dy[direction]);
  actor->own->state.step.has_tried = true;
  return gp_advance_straight(&actor->walk, direction) == GP_HELD_FAST ? GP_BLOCKED : GP_NO_OUTCOME;
}

static const gp_member arguments[] = {GP_ARGUMENT(step.direction), {0}};
static const gp_member state[] = {GP_STATE(step.has_tried), {0}};

const gp_order_class gp_step_class = {.arguments = arguments,
                                      .state = state,
                                      .manners = {.firm = true, .keeps_to_way = true},
                                      .settle = settle,
                                      .move = move};
