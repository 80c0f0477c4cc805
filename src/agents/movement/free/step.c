#include "agents/movement/free/step.h"

#include "agents/movement/free/bins.h"
#include "agents/movement/free/contacts.h"
#include "agents/movement/free/knock.h"
#include "agents/movement/free/placing.h"
#include "agents/movement/free/steering.h"
#include "agents/movement/free/walls.h"

static void steer_those_due(gp_crowd *crowd, float step) {
  for (uint32_t first = 0, count = crowd->store->discs.all.count; first < count; first += 64) {
    const gp_motor *motors = crowd->motors.items + first;
    uint64_t due = 0;
    for (uint32_t i = GP_MIN(count - first, 64); i-- > 0;)
      due = 2 * due + (motors[i].steer_in < step / 2);
    GP_EACH_BIT(bit, due) {
      gp_steer(crowd, first + bit, step);
    }
  }
}

static void mind_walls(gp_crowd *crowd, uint32_t index) {
  gp_disc *disc = &crowd->store->discs.all.items[index];
  const gp_motor *motor = &crowd->motors.items[index];
  gp_position from = crowd->before.items[index];
  gp_position to = gp_slide(motor, from, disc->centre, disc->radius);
  crowd->marks.items[index] |=
      ((to.x != disc->centre.x) | (to.y != disc->centre.y)) ? GP_DEFLECTED : 0;
  disc->centre = to;
}

// Moves up to 64 discs, and gives a bit for each that may have met a wall.
static uint64_t accelerate_and_move(gp_crowd *crowd, uint32_t first, uint32_t count, float step) {
  gp_disc *GP_RESTRICT discs = crowd->store->discs.all.items + first;
  gp_motor *GP_RESTRICT motors = crowd->motors.items + first;
  gp_position *GP_RESTRICT before = crowd->before.items + first;
  uint8_t *GP_RESTRICT marks = crowd->marks.items + first;
  uint64_t by_walls = 0;
  for (uint32_t i = 0; i < count; i++) {
    gp_disc *disc = &discs[i];
    gp_motor *motor = &motors[i];
    gp_vector lack = gp_minus(motor->wish, disc->velocity);
    float most = motor->acceleration * step, needed = gp_dot(lack, lack);
    float unmet = 1 - most / sqrtf(GP_MAX(needed, most * most));
    gp_vector velocity = disc->velocity = gp_minus(motor->wish, gp_times(lack, unmet));
    bool moves = gp_dot(velocity, velocity) > 0;
    before[i] = disc->centre;
    marks[i] = moves;
    motor->steer_in -= step;
    disc->facing = gp_plus(disc->facing, gp_times(motor->spin, step));
    disc->centre = gp_moved(disc->centre, gp_times(velocity, step));
    by_walls |= (uint64_t)(moves & motor->is_by_wall) << i;
  }
  return by_walls;
}

// Takes the velocity from the actual move, but a shove adds no speed. A standing disc that keeps
// its place is sent back there.
static void note_deflection(gp_crowd *crowd, uint32_t index, gp_vector move, float step) {
  gp_disc *disc = &crowd->store->discs.all.items[index];
  gp_steering *own = &crowd->steerings.items[index];
  gp_vector actual = gp_at_most(gp_times(move, 1 / step), gp_length(disc->velocity));
  // A walker that lost its speed in each of many short steps would never press through a jam.
  float kept = gp_is_travelling(own) && own->intent != GP_IS_DRIVEN ? gp_shortfall_of(step) : 0;
  disc->velocity = gp_plus(actual, gp_times(gp_minus(disc->velocity, actual), kept));

  if (own->intent != GP_STANDS || !own->keeps_place || crowd->marks.items[index] & GP_MOVED_ITSELF)
    return;
  gp_send_home(own, crowd->before.items[index]);
  gp_steer_within(crowd, index, gp_tuning.homing_pause);
}

// Minima and maxima over all discs in one step.
typedef struct extremes {
  float soonest; // until one steers
  float fastest; // speed or wish, squared
  float excess;  // of travel over its margin, both squared
  uint64_t moved;
} extremes;

// Takes account of up to 64 discs' moves, and gives a bit for each that may be on another cell.
static uint64_t finish(gp_crowd *crowd, uint32_t first, uint32_t count, float step, extremes *all) {
  const gp_grid *grid = &crowd->store->map->grid;
  const gp_disc *discs = crowd->store->discs.all.items + first;
  const gp_position *before = crowd->before.items + first;
  const uint8_t *marks = crowd->marks.items + first;
  gp_motor *motors = crowd->motors.items + first;
  extremes own = *all;
  uint64_t moved = 0, deflected = 0, crossed = 0;
  for (uint32_t i = count; i-- > 0;) {
    own.soonest = GP_MIN(own.soonest, motors[i].steer_in);
    moved = 2 * moved + (marks[i] != 0);
    deflected = 2 * deflected + (marks[i] >= GP_DEFLECTED);
  }
  GP_EACH_BIT(i, deflected) {
    note_deflection(crowd, first + i, gp_between(before[i], discs[i].centre), step);
  }
  GP_EACH_BIT(i, moved) {
    gp_motor *motor = &motors[i];
    motor->travel = gp_plus(motor->travel, gp_between(before[i], discs[i].centre));
    gp_vector soon = gp_plus(motor->travel, gp_times(discs[i].velocity, step));
    own.excess = GP_MAX(own.excess, gp_dot(soon, soon) - motor->margin * motor->margin);
    float wished = gp_dot(motor->wish, motor->wish),
          actual = gp_dot(discs[i].velocity, discs[i].velocity);
    own.fastest = GP_MAX(own.fastest, GP_MAX(wished, actual));
    gp_point at = gp_point_under(discs[i].centre);
    crossed |= (uint64_t)((gp_cell_at(grid, at.x, at.y) != motor->cell) | (discs[i].radius > 0.5F))
               << i;
  }
  own.moved |= moved;
  *all = own;
  return crossed;
}

static void finish_all(gp_crowd *crowd, float step) {
  const gp_discs *discs = &crowd->store->discs;
  extremes all = {GP_ASLEEP, 0, 0, 0};
  uint32_t *crossed = crowd->listed.items, count = 0;
  for (uint32_t first = 0; first < discs->all.count; first += 64) {
    GP_EACH_BIT(bit, finish(crowd, first, GP_MIN(discs->all.count - first, 64), step, &all)) {
      crossed[count++] = first + bit;
      gp_prefetch_agent(crowd->store, discs->all.items[first + bit].slot,
                        offsetof(gp_agent, pose.facing));
    }
  }
  crowd->is_awake = all.moved || all.soonest < GP_ASLEEP / 2;
  crowd->fastest = GP_MAX(crowd->fastest, sqrtf(all.fastest));
  crowd->bins.is_stale |= all.excess > 0;
  for (uint32_t i = 0; i < count; i++)
    gp_track_cells(crowd, crossed[i], crowd->before.items[crossed[i]]);
}

void gp_crowd_step(gp_store *store, float seconds) {
  gp_crowd *crowd = gp_crowd_of(store);
  if (crowd->knocks.count) gp_advance_knocks(crowd, seconds);
  if (!crowd->is_awake || !crowd->store->discs.all.count) return;
  if (crowd->bins.is_stale && !gp_allocated(crowd->store, gp_bins_sort(crowd))) return;
  crowd->fastest = 0;
  steer_those_due(crowd, seconds);
  for (uint32_t first = 0, count = crowd->store->discs.all.count; first < count; first += 64) {
    GP_EACH_BIT(bit, accelerate_and_move(crowd, first, GP_MIN(count - first, 64), seconds)) {
      mind_walls(crowd, first + bit);
    }
  }
  gp_solve_contacts(crowd, seconds);
  finish_all(crowd, seconds);
}
