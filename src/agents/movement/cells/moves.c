#include "agents/movement/cells/moves.h"

#include "agents/movement/cells/step.h"
#include "agents/movement/cells/traffic.h"
#include "agents/store/pose.h"
#include "base/random.h"

gp_move_result gp_step_on_cells(gp_trip *trip, gp_single_step *step, int direction) {
  step->to = gp_neighbour(&trip->store->map->grid, trip->agent->pose.cell, direction);
  gp_move_result result = gp_advance_straight(trip, direction);
  step->has_stepped = result == GP_MOVED;
  return result;
}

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
    if (score <= most || (other && gp_yield_to(store, agent, other) < GP_STANDS_FIRM)) continue;
    most = score;
    best = direction;
  }
  return best;
}

void gp_steer_on_cells(gp_trip *trip, gp_vector wanted) {
  gp_stepper_of(trip->agent)->manners.speed_limit =
      (float)trip->agent->traits.speed * GP_MIN(gp_length(wanted), 1);
  gp_pose_face(trip->agent, wanted.x, wanted.y);
  int direction = best_direction(trip->store, trip->agent, wanted);
  if (direction == GP_NO_DIRECTION || gp_advance_straight(trip, direction) == GP_HELD_FAST)
    gp_stand(trip, 0.25);
}

// The neighbour in that direction, or 0 if it is blocked, costs more or leads out of the circle.
static gp_cell onward(const gp_trip *trip, const gp_stroll *stroll, double radius, gp_cell from,
                      int direction) {
  const gp_mover *mover = gp_mover_of(trip->agent);
  direction = gp_on_course(mover->grid, from, direction);
  if (!(gp_moves(mover, from) & gp_move_bit(direction))) return 0;
  gp_cell to = gp_neighbour(mover->grid, from, direction), centre = stroll->centre;
  gp_point middle = gp_point_of(mover->grid, centre);
  int64_t away = gp_page_distance_squared(mover->grid, gp_point_of(mover->grid, to), middle);
  bool may_go =
      (double)away <= radius * radius + 1e-9 ||
      away < gp_page_distance_squared(mover->grid, gp_point_of(mover->grid, from), middle);
  uint8_t usual = GP_MIN(mover->ground[centre], mover->commonest);
  may_go &= gp_toll(mover, to) <= gp_toll(mover, from);
  return may_go && mover->ground[to] <= GP_MAX(mover->ground[from], usual) ? to : 0;
}

bool gp_stroll_on_cells(const gp_trip *trip, gp_stroll *stroll, double radius) {
  gp_agent *agent = trip->agent;
  gp_cell next = onward(trip, stroll, radius, agent->pose.cell, stroll->direction);
  if (!next || gp_blocker(trip->store, agent, next)) return false;
  stroll->steps_left--;
  stroll->may_pause = true;
  gp_take_step(trip->store, agent, next);
  return true;
}

bool gp_begin_stroll_on_cells(const gp_trip *trip, gp_stroll *stroll, double radius) {
  uint64_t *random = &trip->store->random;
  int first = (int)gp_random_below(random, 8);
  int turn = 1 + 2 * (int)gp_random_below(random, 4);
  stroll->steps_left = (uint8_t)(1 + gp_random_below(random, GP_LONGEST_STROLL));
  for (int i = 0; i < 8; i++) {
    stroll->direction = (uint8_t)gp_turn(first, i * turn);
    if (gp_stroll_on_cells(trip, stroll, radius)) return true;
  }
  return false;
}

bool gp_list_stroll(const gp_trip *trip, const gp_stroll *stroll, double radius, gp_cells *cells) {
  gp_cell cell = trip->agent->pose.cell;
  for (int left = stroll->steps_left; left > 0; left--) {
    cell = onward(trip, stroll, radius, cell, stroll->direction);
    if (!cell) break;
    if (!GP_PUSH(trip->store->memory, *cells, cell)) return false;
  }
  return true;
}
