#include "grid/maze.h"

#include <string.h>

#include "base/random.h"

// Rooms lie at odd coordinates, with a wall or a passage between each two.
typedef struct maze {
  uint8_t *cells;
  int width, height;
  uint64_t random;
} maze;

static uint8_t *cell_at(const maze *plan, int x, int y) {
  return plan->cells + (ptrdiff_t)y * plan->width + x;
}

static bool coin(maze *plan) { return gp_random(&plan->random) & 1; }

// Both row algorithms carve east for a run of rooms, then north. The binary tree goes north from
// the run's last room, and the sidewinder from any of them.
static void carve_rows(maze *plan, bool from_any_room) {
  for (int y = 1; y < plan->height; y += 2) {
    uint32_t run = 0;
    for (int x = 1; x < plan->width; x += 2) {
      *cell_at(plan, x, y) = GP_FLOOR;
      run++;
      if (x + 2 < plan->width && (y == 1 || coin(plan))) {
        *cell_at(plan, x + 1, y) = GP_FLOOR;
      } else if (y > 1) {
        int back = from_any_room ? (int)gp_random_below(&plan->random, run) : 0;
        *cell_at(plan, x - 2 * back, y - 1) = GP_FLOOR;
        run = 0;
      }
    }
  }
}

static int pick_unvisited(maze *plan, int x, int y) {
  int choices[4];
  uint32_t count = 0;
  for (int direction = 0; direction < 8; direction += 2) {
    int to_x = x + 2 * gp_dx[direction], to_y = y + 2 * gp_dy[direction];
    if (to_x > 0 && to_x < plan->width && to_y > 0 && to_y < plan->height &&
        *cell_at(plan, to_x, to_y) == GP_WALL)
      choices[count++] = direction;
  }
  return count ? choices[gp_random_below(&plan->random, count)] : GP_NO_DIRECTION;
}

// A room on the trail holds the way back, so the walk needs no stack.
static void carve_by_backtracking(maze *plan) {
  enum { WAY_BACK = 16 };
  int x = 1, y = 1;
  *cell_at(plan, x, y) = WAY_BACK + GP_NO_DIRECTION;
  for (;;) {
    int direction = pick_unvisited(plan, x, y);
    bool advances = direction != GP_NO_DIRECTION;
    if (!advances) {
      direction = *cell_at(plan, x, y) - WAY_BACK;
      *cell_at(plan, x, y) = GP_FLOOR;
      if (direction == GP_NO_DIRECTION) return;
    }
    *cell_at(plan, x + gp_dx[direction], y + gp_dy[direction]) = GP_FLOOR;
    x += 2 * gp_dx[direction];
    y += 2 * gp_dy[direction];
    if (advances) *cell_at(plan, x, y) = (uint8_t)(WAY_BACK + gp_turn(direction, 4));
  }
}

static void open_loops(maze *plan, double loops) {
  for (int y = 1; y < plan->height - 1; y++)
    for (int x = 1 + y % 2; x < plan->width - 1; x += 2)
      if (gp_random_fraction(&plan->random) < loops) *cell_at(plan, x, y) = GP_FLOOR;
}

bool gp_maze(gp_grid *grid, gp_maze_algorithm algorithm, uint64_t seed, double loops) {
  size_t count = (size_t)grid->width * (size_t)grid->height;
  maze plan = {gp_alloc(grid->memory, count, 1), grid->width, grid->height, seed};
  if (!plan.cells) return false;
  memset(plan.cells, GP_WALL, count);
  if (algorithm == GP_BACKTRACKER) carve_by_backtracking(&plan);
  else carve_rows(&plan, algorithm == GP_SIDEWINDER);
  if (loops > 0) open_loops(&plan, loops);
  gp_grid_write(grid, gp_grid_bounds(grid), plan.cells, (size_t)grid->width, NULL);
  gp_free(grid->memory, plan.cells);
  return true;
}
