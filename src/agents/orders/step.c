// The order to take one step.
#include "agents/movement/cells/traffic.h"
#include "agents/movement/free/neighbours.h"
#include "agents/movement/free/steering.h"
#include "agents/orders/travel.h"
#include "agents/store/pose.h"

static float distance_left(const gp_actor *actor) {
  const gp_agent *agent = actor->walk.trip.agent;
  return gp_distance(gp_centre_of(actor->walk.trip.store, agent),
                     gp_middle_at(gp_mover_of(agent), actor->own->state.step.to));
}

// A disc goes to the middle of the next cell, and learns by trying whether anyone is in the way.
static gp_outcome move_disc(gp_actor *actor, int direction) {
  gp_agent *agent = actor->walk.trip.agent;
  gp_crowd *crowd = gp_crowd_of(actor);
  const gp_mover *mover = gp_mover_of(agent);
  gp_order_state *own = &actor->own->state;
  if (!own->step.to) {
    if (!(gp_moves(mover, agent->pose.cell) & gp_move_bit(direction))) return GP_BLOCKED;
    own->step.to = gp_neighbour(mover->grid, agent->pose.cell, direction);
    own->step.tried = gp_clock(crowd->store);
  }
  gp_position to = gp_middle_at(mover, own->step.to);
  double tried_for = gp_clock(crowd->store) - own->step.tried;
  if (gp_is_kept_from(crowd, agent, to) ||
      (gp_steering_of(crowd, agent)->stalled >= GP_STALL && tried_for >= GP_PATIENCE) ||
      distance_left(actor) > 3 || !mover->ground[own->step.to])
    return GP_BLOCKED;
  gp_send_disc(crowd, agent, to, GP_STOPS);
  gp_show_activity(agent, GP_WALKING, 0);
  gp_wake_in(actor, 0.25);
  return GP_NO_OUTCOME;
}

// An oncoming teammate may swap with the agent, which completes the step.
static gp_outcome settle(gp_actor *actor) {
  const gp_order_state *own = &actor->own->state;
  if (gp_crowd_of(actor)) {
    bool is_there = own->step.to && distance_left(actor) <= GP_ON_THE_POINT;
    if (is_there) gp_land_disc(gp_crowd_of(actor), actor->walk.trip.agent);
    return is_there ? GP_ARRIVED : GP_NO_OUTCOME;
  }
  return own->step.has_stepped || own->step.to == actor->walk.trip.agent->pose.cell ? GP_ARRIVED
                                                                                    : GP_NO_OUTCOME;
}

static gp_outcome move(gp_actor *actor) {
  gp_agent *agent = actor->walk.trip.agent;
  int direction = actor->own->order.step.direction;
  if (!gp_is_mobile(agent)) return GP_BLOCKED;
  gp_position way = gp_page_step(gp_mover_of(agent)->grid, gp_corner_of(agent), direction);
  gp_pose_face(actor->walk.trip.store, agent, way.x, way.y);
  if (gp_crowd_of(actor)) return move_disc(actor, direction);
  actor->own->state.step.to = gp_neighbour(gp_mover_of(agent)->grid, agent->pose.cell, direction);
  gp_motion motion = gp_advance_straight(&actor->walk, direction);
  actor->own->state.step.has_stepped = motion == GP_MOVED;
  return motion == GP_HELD_FAST ? GP_BLOCKED : GP_NO_OUTCOME;
}

static const gp_member arguments[] = {GP_RANGED(gp_order, step.direction, 0, 7), {0}};
static const gp_member state[] = {GP_STATE_CELL(step.to, GP_IS_CELL_OR_BORDER),
                                  GP_STATE(step.tried),
                                  GP_STATE(step.has_stepped),
                                  {0}};

const gp_order_class gp_step_class = {.arguments = arguments,
                                      .state = state,
                                      .manners = {.firm = true, .keeps_to_way = true},
                                      .settle = settle,
                                      .move = move};
