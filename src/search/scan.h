// The scan of jump point search: from a node on even ground, lists the straight runs that may end
// at a jump point. Which ones do is hard to predict, so every run is written, then kept or
// overwritten without a branch.
#pragma once

#include "search/jumps.h"
#include "search/node.h"

// Longer sweeps go on as a new node, which bounds the work that one node stands for.
enum { GP_LONGEST_SWEEP = 32, GP_MOST_RUNS = 4 + 4 * 2 * GP_LONGEST_SWEEP };

// Bit fields, from high to low: the run's first cell, how many cells were swept to get there,
// whether it is in line with a goal, its direction, and its jump entry.
typedef uint64_t gp_run;
enum { GP_RUN_CELL = 32, GP_RUN_SWEPT = 12, GP_RUN_MEETS_GOALS = 1 << 11, GP_RUN_DIRECTION = 8 };

// What all the scans of one search read, gathered in one place.
typedef struct gp_scanner {
  const gp_mover *mover;
  const uint8_t *moves;
  uint8_t (*entries)[4];
  int32_t offsets[8];
  gp_rect goals;
  const gp_node *nodes;
  const uint32_t *goal_columns, *goal_rows;
  uint32_t stamp;
  unsigned swept_moves;
  bool may_stop; // something other than the goals can end a sweep in the open
  gp_run runs[GP_MOST_RUNS];
} gp_scanner;

GP_INLINE gp_cell gp_run_start(gp_run run) { return (gp_cell)(run >> GP_RUN_CELL); }
GP_INLINE int gp_run_direction(gp_run run) { return (int)(run >> GP_RUN_DIRECTION & 7); }
GP_INLINE uint32_t gp_run_swept(gp_run run) { return (uint32_t)run >> GP_RUN_SWEPT; }

GP_INLINE bool gp_run_is_unusual(gp_run run) {
  return ((run & 0xFF) == GP_JUMP_FAR) | (run & GP_RUN_MEETS_GOALS);
}

// The length of a run that is too long for its entry, or that may meet a goal.
// 0 if it ends at a wall.
int gp_run_unusual_length(const gp_scanner *scanner, gp_run run);

GP_INLINE bool gp_column_has_goal(const gp_scanner *scanner, int x) {
  return scanner->goal_columns[x] == scanner->stamp;
}
GP_INLINE bool gp_row_has_goal(const gp_scanner *scanner, int y) {
  return scanner->goal_rows[y] == scanner->stamp;
}

// Returns 1 if the run may lead anywhere, and should stay on the list.
GP_INLINE unsigned gp_scan_run(const gp_scanner *scanner, gp_run *listed, gp_run start,
                               int direction, bool meets_goals) {
  unsigned entry = scanner->entries[gp_run_start(start)][direction / 2];
  *listed = start + entry + ((unsigned)direction << GP_RUN_DIRECTION) +
            (meets_goals ? GP_RUN_MEETS_GOALS : 0);
  return (entry & GP_JUMP_TURNS) | meets_goals;
}

// How many steps along one axis stay out of line with the goals.
GP_INLINE int gp_scan_quiet_steps(int at, int step, int low, int high) {
  if (step == 0 || (step > 0 ? at >= high : at <= low)) return GP_LONGEST_SWEEP;
  int steps = step > 0 ? low - at - 1 : at - high - 1;
  return GP_MAX(steps, 0);
}

GP_INLINE bool gp_scan_must_stop(const gp_scanner *scanner, gp_cell cell, int direction,
                                 unsigned usual) {
  const gp_mover *mover = scanner->mover;
  return scanner->may_stop &&
         ((mover->onward[direction][scanner->moves[cell]] & ~usual) || mover->rough[cell] ||
          gp_links_touch(&mover->grid->links, GP_ENTRY, cell));
}

// Walks a diagonal (or a column, with no diagonals), and lists the runs to both sides from each of
// its cells. It ends by listing one of its own cells if that must become a node.
GP_INLINE gp_run *gp_scan_sweep(const gp_scanner *scanner, gp_run *end, gp_run start, gp_point at,
                                int direction) {
  const gp_rect goals = scanner->goals;
  const int side = direction & 1 ? 1 : 2, left = gp_turn(direction, -side),
            right = gp_turn(direction, side);
  const int dx = gp_dx[direction], dy = gp_dy[direction];
  const unsigned usual = gp_move_bit(left) | gp_move_bit(direction) | gp_move_bit(right);
  const gp_run step =
      ((gp_run)(gp_cell)scanner->offsets[direction] << GP_RUN_CELL) + (1 << GP_RUN_SWEPT);
  int quiet = gp_scan_quiet_steps(at.x, dx, goals.x0, goals.x1),
      down = gp_scan_quiet_steps(at.y, dy, goals.y0, goals.y1);
  quiet = GP_MIN(GP_MIN(quiet, down), GP_LONGEST_SWEEP - 1);
  for (int swept = 1;; swept++) {
    start += step;
    gp_cell cell = gp_run_start(start);
    if (gp_scan_must_stop(scanner, cell, direction, usual)) break;
    if (swept <= quiet) {
      end += gp_scan_run(scanner, end, start, left, false);
      end += gp_scan_run(scanner, end, start, right, false);
    } else {
      bool in_column = gp_column_has_goal(scanner, at.x + swept * dx);
      bool in_row = gp_row_has_goal(scanner, at.y + swept * dy);
      if ((in_column && in_row) || swept == GP_LONGEST_SWEEP) break;
      end += gp_scan_run(scanner, end, start, left, left & 2 ? in_column : in_row);
      end += gp_scan_run(scanner, end, start, right, right & 2 ? in_column : in_row);
    }
    if (!(scanner->moves[cell] & gp_move_bit(direction))) return end;
  }
  *end = start + ((unsigned)direction << GP_RUN_DIRECTION); // a run of no steps
  return end + 1;
}

// Lists the runs that begin with one of the moves, and returns the end of the list.
GP_INLINE const gp_run *gp_scan(gp_scanner *scanner, gp_cell cell, gp_point at, unsigned moves) {
  const gp_run start = (gp_run)cell << GP_RUN_CELL;
  const unsigned straight = moves & ~scanner->swept_moves;
  bool in_column = gp_column_has_goal(scanner, at.x);
  bool in_row = gp_row_has_goal(scanner, at.y);
  gp_run *end = scanner->runs;
  if (in_column || in_row) {
    GP_EACH_MOVE(direction, straight) {
      end += gp_scan_run(scanner, end, start, direction, direction & 2 ? in_column : in_row);
    }
  } else {
    for (int direction = 0; direction < 8; direction += 2)
      end += gp_scan_run(scanner, end, start, direction, false) & straight >> direction;
  }
  GP_EACH_MOVE(direction, moves & scanner->swept_moves) {
    // With a constant direction the compiler reduces each sweep to a few instructions a cell.
    switch (direction) {
    case 1: end = gp_scan_sweep(scanner, end, start, at, 1); break;
    case 2: end = gp_scan_sweep(scanner, end, start, at, 2); break;
    case 3: end = gp_scan_sweep(scanner, end, start, at, 3); break;
    case 5: end = gp_scan_sweep(scanner, end, start, at, 5); break;
    case 6: end = gp_scan_sweep(scanner, end, start, at, 6); break;
    default: end = gp_scan_sweep(scanner, end, start, at, 7); break;
    }
  }
  return end;
}
