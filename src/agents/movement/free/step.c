#include "agents/movement/free/step.h"

#include "agents/movement/free/bins.h"
#include "agents/movement/free/contacts.h"
#include "agents/movement/free/knock.h"
#include "agents/movement/free/placing.h"
#include "agents/movement/free/steering.h"
#include "agents/movement/free/walls.h"

static void steer_those_due(gp_crowd *crowd, float step) {
  gp_motor *motors = crowd->motors.items;
  uint32_t *due = crowd->listed.items, count = 0;
  for (uint32_t i = 0, all = crowd->store->discs.all.count; i < all; i++) {
    due[count] = i;
    count += motors[i].steer_in < step / 2;
  }
  for (uint32_t i = 0; i < count; i++) gp_steer(crowd, due[i], step);
}

static void accelerate_and_move(gp_crowd *crowd, float step) {
  gp_disc *GP_RESTRICT discs = crowd->store->discs.all.items;
  gp_motor *GP_RESTRICT motors = crowd->motors.items;
  gp_position *GP_RESTRICT before = crowd->before.items;
  uint8_t *GP_RESTRICT marks = crowd->marks.items;
  for (uint32_t i = 0, count = crowd->store->discs.all.count; i < count; i++) {
    gp_disc *disc = &discs[i];
    gp_motor *motor = &motors[i];
    gp_vector lack = gp_minus(motor->wish, disc->velocity);
    float most = motor->acceleration * step, needed = gp_length(lack);
    float unmet = (needed - GP_MIN(most, needed)) / (needed + 1e-30F);
    gp_vector velocity = disc->velocity = gp_minus(motor->wish, gp_times(lack, unmet));
    gp_position from = before[i] = disc->centre;
    motor->steer_in -= step;
    marks[i] = !gp_is_zero(velocity);
    disc->facing = gp_plus(disc->facing, gp_times(motor->spin, step));
    disc->centre = gp_moved(from, gp_times(velocity, step));
    bool is_clear = (motor->point->moves[motor->cell] == GP_ALL_MOVES) & (disc->radius <= 0.5F);
    if (is_clear || !marks[i]) continue;
    gp_position to = gp_moved(from, gp_at_most(gp_times(velocity, step), 1.2F * GP_LONGEST_MOVE));
    to = gp_slide_slowly(motor->point, motor->cell, from, to, disc->radius);
    if (to.x != disc->centre.x || to.y != disc->centre.y) marks[i] |= GP_DEFLECTED;
    disc->centre = to;
  }
}

// It keeps the speed that it was let have, and gains none by a shove. One that stood goes back.
static void note_deflection(gp_crowd *crowd, uint32_t index, gp_vector move, float step) {
  gp_disc *disc = &crowd->store->discs.all.items[index];
  gp_steering *own = &crowd->steerings.items[index];
  disc->velocity = gp_at_most(gp_times(move, 1 / step), gp_length(disc->velocity));
  if (own->intent != GP_STANDS || !own->keeps_place || crowd->marks.items[index] & GP_MOVED_ITSELF)
    return;
  own->intent = GP_RETURNS;
  own->aim = crowd->before.items[index];
  own->reach = 0;
  gp_steer_within(crowd, index, 0.4F);
}

static void finish(gp_crowd *crowd, float step) {
  const gp_grid *grid = &crowd->store->map->grid;
  const gp_disc *discs = crowd->store->discs.all.items;
  gp_motor *motors = crowd->motors.items;
  uint32_t *crossed = crowd->listed.items, count = 0;
  float soonest = GP_ASLEEP, fastest = 0, excess = 0;
  unsigned any = 0;
  for (uint32_t i = 0, all = crowd->store->discs.all.count; i < all; i++) {
    gp_motor *motor = &motors[i];
    soonest = GP_MIN(soonest, motor->steer_in);
    if (!crowd->marks.items[i]) continue;
    any = 1;
    gp_vector move = gp_between(crowd->before.items[i], discs[i].centre);
    if (crowd->marks.items[i] & GP_DEFLECTED) note_deflection(crowd, i, move, step);
    motor->travel = gp_plus(motor->travel, move);
    gp_vector soon = gp_plus(motor->travel, gp_times(discs[i].velocity, step));
    excess = GP_MAX(excess, gp_dot(soon, soon) - motor->margin * motor->margin);
    fastest = GP_MAX(fastest, gp_dot(motor->wish, motor->wish));
    gp_point at = gp_point_under(discs[i].centre);
    crossed[count] = i;
    count += (gp_cell_at(grid, at.x, at.y) != motor->cell) | (discs[i].radius > 0.5F);
  }
  crowd->is_awake = any || soonest < GP_ASLEEP / 2;
  crowd->fastest = sqrtf(fastest);
  crowd->bins.is_stale |= excess > 0;
  for (uint32_t i = 0; i < count; i++) {
    if (i + 4 < count)
      gp_prefetch_agent(crowd->store, discs[crossed[i + 4]].slot, sizeof(gp_agent));
    gp_track_cells(crowd, crossed[i], crowd->before.items[crossed[i]]);
  }
}

void gp_crowd_step(gp_crowd *crowd, float seconds) {
  if (crowd->knocks.count) gp_advance_knocks(crowd, seconds);
  if (!crowd->is_awake || !crowd->store->discs.all.count) return;
  if (crowd->bins.is_stale && !gp_allocated(crowd->store, gp_bins_sort(crowd))) return;
  steer_those_due(crowd, seconds);
  accelerate_and_move(crowd, seconds);
  gp_solve_contacts(crowd);
  finish(crowd, seconds);
}
