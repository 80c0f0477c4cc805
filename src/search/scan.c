#include "search/scan.h"

// The steps to the first goal on a run, or 0.
static int steps_to_goal(const gp_scanner *scanner, gp_cell start, int direction, int length) {
  gp_point at = gp_point_of(scanner->mover->grid, start);
  int low = direction & 2 ? scanner->goals.y0 - at.y : scanner->goals.x0 - at.x;
  int high = direction & 2 ? scanner->goals.y1 - at.y : scanner->goals.x1 - at.x;
  int first = direction < GP_WEST ? low : -high, last = direction < GP_WEST ? high : -low;
  for (int steps = GP_MAX(first, 1); steps <= GP_MIN(last, length); steps++) {
    uint32_t state = scanner->nodes[start + (gp_cell)(steps * scanner->offsets[direction])].state;
    if (state >= scanner->stamp && (state & GP_NODE_GOAL)) return steps;
  }
  return 0;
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
  int to_goal = run & GP_RUN_MEETS_GOALS ? steps_to_goal(scanner, start, direction, steps) : 0;
  if (to_goal) return to_goal;
  return entry & GP_JUMP_TURNS ? steps : 0;
}
