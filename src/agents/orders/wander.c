#include "agents/orders/wander.h"

#include "agents/movement/cells/step.h"
#include "agents/movement/free/neighbours.h"
#include "agents/navigation/waypoint.h"
#include "agents/orders/travel.h"
#include "agents/store/pose.h"
#include "base/random.h"

enum { LONGEST_LEG = 8 };

static void start(gp_actor *actor) {
  gp_cell given = actor->own->order.wander.centre;
  actor->own->state.wander.centre =
      given ? given : gp_known_cell(gp_crowd_of(actor), actor->walk.trip.agent);
  actor->own->state.wander.steps_left = 0;
}

// The neighbour in that direction, or 0 if it is blocked, costs more or leads out of the circle.
static gp_cell onward(const gp_actor *actor, gp_cell from, int direction) {
  const gp_mover *mover = gp_mover_of(actor->walk.trip.agent);
  direction = gp_on_course(mover->grid, from, direction);
  if (!(gp_moves(mover, from) & gp_move_bit(direction))) return 0;
  gp_cell to = gp_neighbour(mover->grid, from, direction), centre = actor->own->state.wander.centre;
  gp_point middle = gp_point_of(mover->grid, centre);
  int64_t away = gp_page_distance_squared(mover->grid, gp_point_of(mover->grid, to), middle);
  double radius = actor->own->order.wander.radius;
  bool may_go =
      (double)away <= radius * radius + 1e-9 ||
      away < gp_page_distance_squared(mover->grid, gp_point_of(mover->grid, from), middle);
  uint8_t usual = GP_MIN(mover->ground[centre], mover->commonest);
  may_go &= gp_toll(mover, to) <= gp_toll(mover, from);
  return may_go && mover->ground[to] <= GP_MAX(mover->ground[from], usual) ? to : 0;
}

static gp_position centre_of_circle(const gp_actor *actor) {
  const gp_mover *point = &actor->walk.trip.agent->traits.profile->point->mover;
  return gp_middle_at(point, actor->own->state.wander.centre);
}

// A disc walks its leg in one go, unless it is held up.
static bool try_stroll(gp_actor *actor) {
  gp_crowd *crowd = gp_crowd_of(actor);
  gp_agent *agent = actor->walk.trip.agent;
  const gp_mover *point = &agent->traits.profile->point->mover;
  gp_order_state *own = &actor->own->state;
  gp_position end = gp_moved(centre_of_circle(actor), own->wander.end);
  uint8_t usual = GP_MIN(point->ground[own->wander.centre], point->commonest);
  uint8_t dearest = GP_MAX(point->ground[gp_known_cell(crowd, agent)], usual);
  if (gp_distance(gp_centre_of(crowd->store, agent), end) < 0.2F ||
      (own->wander.may_pause && gp_steering_of(crowd, agent)->stalled >= GP_STALL) ||
      !gp_can_walk_to(&actor->walk.trip, end, dearest))
    return false;
  own->wander.may_pause = true;
  gp_send_disc(crowd, agent, end, GP_STOPS);
  gp_wake_in(actor, 0.5);
  return true;
}

// Picks a disc's next leg at random. The first try is roughly ahead, and later ones get shorter.
static bool try_new_stroll(gp_actor *actor) {
  enum { TRIES = 12 };
  gp_store *store = actor->walk.trip.store;
  const gp_disc *disc = gp_disc_of(store, actor->walk.trip.agent);
  gp_order_state *own = &actor->own->state;
  gp_vector here = gp_between(centre_of_circle(actor), disc->centre);
  float radius = GP_MAX((float)actor->own->order.wander.radius, gp_length(here) - 1);
  own->wander.steps_left = 1;
  own->wander.may_pause = false;
  for (int i = 0; i < TRIES; i++) {
    float angle = (float)(2 * gp_random_fraction(&store->random) - 1) * GP_PI * (i ? 1 : 0.5F);
    int shrinking = 1 + i / 2;
    float length =
        0.7F + (float)gp_random_fraction(&store->random) * LONGEST_LEG / (float)shrinking;
    gp_vector leg = gp_times(gp_unit(gp_rotated(disc->facing, angle)), length);
    own->wander.end = gp_plus(here, leg);
    if (gp_length(own->wander.end) <= radius && try_stroll(actor)) return true;
  }
  return false;
}

static bool try_step(gp_actor *actor) {
  gp_agent *agent = actor->walk.trip.agent;
  if (gp_crowd_of(actor)) return try_stroll(actor);
  gp_cell next = onward(actor, agent->pose.cell, actor->own->state.wander.direction);
  if (!next || gp_blocker(actor->walk.trip.store, agent, next)) return false;
  actor->own->state.wander.steps_left--;
  actor->own->state.wander.may_pause = true;
  gp_take_step(actor->walk.traffic, agent, next);
  return true;
}

static bool try_new_leg(gp_actor *actor) {
  if (gp_crowd_of(actor)) return try_new_stroll(actor);
  uint64_t *random = &actor->walk.trip.store->random;
  int first = (int)gp_random_below(random, 8);
  int turn = 1 + 2 * (int)gp_random_below(random, 4);
  actor->own->state.wander.steps_left = (uint8_t)(1 + gp_random_below(random, LONGEST_LEG));
  for (int i = 0; i < 8; i++) {
    actor->own->state.wander.direction = (uint8_t)gp_turn(first, i * turn);
    if (try_step(actor)) return true;
  }
  return false;
}

static gp_outcome move(gp_actor *actor) {
  if (actor->own->state.wander.steps_left && try_step(actor)) return GP_NO_OUTCOME;
  uint32_t pause =
      actor->own->state.wander.may_pause ? gp_random_below(&actor->walk.trip.store->random, 3) : 0;
  if (!pause && try_new_leg(actor)) return GP_NO_OUTCOME;
  actor->own->state.wander.steps_left = 0;
  actor->own->state.wander.may_pause = false;
  gp_stand(actor, GP_MAX(pause, 1));
  return GP_NO_OUTCOME;
}

bool gp_wander_list(const gp_actor *actor, gp_cells *cells) {
  gp_cell cell = actor->walk.trip.agent->pose.cell;
  if (gp_crowd_of(actor) && actor->own->state.wander.steps_left) {
    gp_point end = gp_point_under(gp_moved(centre_of_circle(actor), actor->own->state.wander.end));
    cell = gp_cell_at(&actor->walk.trip.store->map->grid, end.x, end.y);
    return GP_PUSH(actor->walk.trip.store->memory, *cells, cell);
  }
  for (int left = actor->own->state.wander.steps_left; left > 0; left--) {
    cell = onward(actor, cell, actor->own->state.wander.direction);
    if (!cell) break;
    if (!GP_PUSH(actor->walk.trip.store->memory, *cells, cell)) return false;
  }
  return true;
}

static const gp_member arguments[] = {GP_RANGED(gp_order, wander.radius, 0, 2 * GP_MAX_SIDE),
                                      GP_REFERENCE(gp_order, wander.centre, GP_IS_CELL_OR_0),
                                      {0}};
static const gp_member state[] = {GP_STATE_CELL(wander.centre, GP_IS_CELL), {0}};
static const gp_member working_state[] = {
    GP_RANGED(gp_order_state, wander.direction, 0, 7),
    GP_PAIR(gp_order_state, wander.end, -2 * GP_MAX_SIDE, 2 * GP_MAX_SIDE),
    GP_RANGED(gp_order_state, wander.steps_left, 0, LONGEST_LEG),
    GP_STATE(wander.may_pause),
    {0}};

const gp_order_class gp_wander_class = {.arguments = arguments,
                                        .state = state,
                                        .working_state = working_state,
                                        .start = start,
                                        .move = move,
                                        .relocate = start};
