// The order to take one step.
#include "agents/movement/cells/traffic.h"
#include "agents/orders/actor.h"
#include "agents/store/pose.h"

// A teammate who comes the other way may take the step for it, by a swap.
static gp_outcome settle(gp_actor *actor) {
  const gp_order_state *own = &actor->own->state;
  return own->step.has_stepped || own->step.to == actor->walk.trip.agent->pose.cell ? GP_ARRIVED
                                                                                    : GP_NO_OUTCOME;
}

static gp_outcome move(gp_actor *actor) {
  gp_agent *agent = actor->walk.trip.agent;
  int direction = actor->own->order.step.direction;
  if (!gp_is_mobile(agent)) return GP_BLOCKED;
  gp_pose_face(agent, gp_dx[direction], gp_dy[direction]);
  actor->own->state.step.to = gp_neighbour(gp_mover_of(agent)->grid, agent->pose.cell, direction);
  gp_motion motion = gp_advance_straight(&actor->walk, direction);
  actor->own->state.step.has_stepped = motion == GP_MOVED;
  return motion == GP_HELD_FAST ? GP_BLOCKED : GP_NO_OUTCOME;
}

static const gp_member arguments[] = {GP_ARGUMENT(step.direction), {0}};
static const gp_member state[] = {GP_STATE(step.to), GP_STATE(step.has_stepped), {0}};

const gp_order_class gp_step_class = {.arguments = arguments,
                                      .state = state,
                                      .manners = {.firm = true, .keeps_to_way = true},
                                      .settle = settle,
                                      .move = move};
