#include "search/scan.h"

// The steps to the first cell of the goals' area that lies ahead, or 0.
static int steps_to_goals(gp_rect goals, gp_point at, int direction) {
  int near = direction & 2 ? goals.y0 - at.y : goals.x0 - at.x;
  int far = direction & 2 ? goals.y1 - at.y : goals.x1 - at.x;
  if (direction < GP_WEST) return far > 0 ? GP_MAX(near, 1) : 0;
  return near < 0 ? GP_MAX(-far, 1) : 0;
}

GP_NOINLINE int gp_run_unusual_length(const gp_scanner *scanner, gp_run run) {
  gp_cell start = gp_run_start(run);
  int direction = gp_run_direction(run), steps = 0;
  unsigned entry = run & 0xFF;
  while (entry == GP_JUMP_FAR) {
    steps += GP_JUMP_FAR_DISTANCE;
    entry = scanner->entries[start + (gp_cell)(steps * scanner->offsets[direction])][direction / 2];
  }
  steps += (int)entry / 2;
  if (run & GP_RUN_MEETS_GOALS) {
    int to_goals =
        steps_to_goals(scanner->goals, gp_point_of(scanner->mover->grid, start), direction);
    if (to_goals && to_goals <= steps) return to_goals;
  }
  return entry & GP_JUMP_TURNS ? steps : 0;
}
