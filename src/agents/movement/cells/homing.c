#include "agents/movement/cells/homing.h"

#include <stdlib.h>

#include "agents/movement/cells/give_way.h"
#include "agents/movement/cells/step.h"
#include "agents/store/discs.h"
#include "agents/store/pose.h"
#include "grid/ray.h"

// A key that orders cells by their steps from home, up to a limit, and then by straight distance.
static int64_t from_home(gp_store *store, const gp_agent *agent, gp_cell cell) {
  enum { COUNTED_STEPS = 12 };
  const gp_grid *grid = &store->map->grid;
  gp_rect here = gp_body(grid, cell, 1), home = gp_body(grid, gp_stepper_of(agent)->home, 1);
  int64_t steps = gp_steps_between(store, agent, here, home, COUNTED_STEPS, GP_UNCHARGED);
  return steps << 32 | gp_distance_squared(gp_rect_gap(here, home), (gp_point){0, 0});
}

// The neighbour that is nearest to home, of the free ones or of all. 0 if none is any nearer.
static gp_cell homeward(const gp_trip *trip, bool free_only) {
  const gp_agent *agent = trip->agent;
  const gp_mover *mover = gp_mover_of(agent);
  gp_cell best = 0;
  int64_t least = from_home(trip->store, agent, agent->pose.cell);
  GP_EACH_MOVE(direction, least ? gp_moves(mover, agent->pose.cell) : 0) {
    gp_cell cell = gp_neighbour(mover->grid, agent->pose.cell, direction);
    if ((cell != gp_stepper_of(trip->agent)->home && !gp_is_harmless(agent, cell)) ||
        (free_only && gp_blocker(trip->store, agent, cell)))
      continue;
    int64_t distance = from_home(trip->store, agent, cell);
    if (distance < least) best = cell;
    least = GP_MIN(least, distance);
  }
  return best;
}

// It passes through an idle teammate, but never takes another's own place for good.
static bool swap_homeward(const gp_trip *trip, gp_cell next) {
  gp_store *store = trip->store;
  gp_agent *agent = trip->agent, *other = gp_occupant(store, agent, next);
  if (!other || gp_either_is_large(agent, other) || gp_is_between_cells(store, other) ||
      !gp_may_move(trip, other))
    return false;
  const gp_stepper *theirs = gp_stepper_of(other);
  bool fair = theirs->home ? from_home(trip->store, other, agent->pose.cell) <
                                 from_home(trip->store, other, next)
                           : next != gp_stepper_of(trip->agent)->home &&
                                 !gp_occupant(store, agent, gp_stepper_of(trip->agent)->home);
  return fair && theirs->manners.keeps_place && gp_swap(trip->store, agent, other);
}

void gp_go_home(const gp_trip *trip) {
  enum { STEPS_OF_PATIENCE = 40 };
  gp_agent *agent = trip->agent;
  gp_schedule *schedule = &trip->store->schedule;
  if (!gp_stepper_of(agent)->home) return;
  if (gp_tick_is_over(schedule)) {
    gp_wake_later(schedule, agent->slot, schedule->clock);
    return;
  }
  double stood = gp_clock(trip->store) - agent->pose.move_end;
  gp_cell next = homeward(trip, false);
  if (!next || !gp_is_mobile(agent) || stood > STEPS_OF_PATIENCE * gp_pace(agent)) {
    gp_stepper_of(trip->agent)->home = 0;
    return;
  }
  if (stood > GP_INSTANT) { // it has waited, in case more were coming through
    gp_cell free_cell = homeward(trip, true);
    if (free_cell) gp_take_step(trip->store, agent, free_cell);
    if (free_cell || swap_homeward(trip, next)) return;
  }
  gp_pause(trip->store, agent, 1);
}

// Lower is better: a cell with a way to the aim, then one near the agent, then near the aim.
static int64_t rate_exit(const gp_agent *agent, gp_cell aim, gp_cell cell) {
  const gp_grid *grid = gp_mover_of(agent)->grid;
  gp_point at = gp_point_of(grid, cell);
  int64_t score = gp_distance_squared(at, gp_corner_of(agent)) << 32;
  if (!aim) return score;
  gp_regions *regions = &agent->traits.profile->regions;
  gp_regions_spread(regions, cell);
  if (!gp_regions_reached(regions, aim)) score += (int64_t)1 << 62;
  return score + gp_distance_squared(at, gp_point_of(grid, aim));
}

static gp_cell best_exit(const gp_trip *trip, gp_cell aim, int ring) {
  const gp_agent *agent = trip->agent;
  const gp_mover *mover = gp_mover_of(agent);
  gp_point at = gp_corner_of(agent);
  gp_cell best = 0;
  int64_t least = INT64_MAX;
  for (int y = at.y - ring; y <= at.y + ring; y++) {
    for (int x = at.x - ring; x <= at.x + ring; x += abs(y - at.y) == ring ? 1 : 2 * ring) {
      if (!gp_rect_has(gp_grid_bounds(mover->grid), (gp_point){x, y})) continue;
      gp_cell cell = gp_cell_at(mover->grid, x, y);
      if (!mover->ground[cell] || gp_blocker(trip->store, agent, cell) ||
          gp_crosses_fence(mover->grid, gp_middle_at(mover, agent->pose.cell),
                           gp_middle_at(mover, cell)))
        continue;
      int64_t score = rate_exit(agent, aim, cell);
      if (score < least) best = cell;
      least = GP_MIN(least, score);
    }
  }
  return best;
}

bool gp_unbury(const gp_trip *trip, gp_cell aim) {
  enum { FARTHEST = 32 };
  gp_agent *agent = trip->agent;
  if (!gp_allocated(trip->store, gp_profile_catch_up_all(agent->traits.profile))) return false;
  gp_cell exit = 0;
  for (int ring = 1; !exit && ring <= FARTHEST + gp_size_of(agent); ring++)
    exit = best_exit(trip, aim, ring);
  if (!exit) return false;
  bool leaps = !gp_can_step(agent, agent->pose.cell, exit);
  gp_pose_step(trip->store, agent, exit, leaps, agent->traits.speed);
  gp_note_move(trip->store, agent);
  gp_forget_way(trip);
  return true;
}
