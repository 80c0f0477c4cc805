// Places landmarks, each on the cell that is farthest from those before it. Regions don't overlap,
// so each has landmarks of its own in the same lanes.
#include "search/prepare/method.h"

typedef struct candidate {
  gp_cell cell;
  int32_t nearness;
} candidate;

typedef struct placing {
  candidate *best;  // by region
  int32_t *newest;  // by cell: nearness to the landmark just placed, apart from the larger table
  int32_t *nearest; // and to any so far
  int lane;
  int row; // the next to be filed, or -1 while nearness spreads
} placing;

static gp_stage_result begin(gp_build *build) {
  const gp_grid *grid = build->profile->mover.grid;
  placing *job = build->state = gp_alloc(build->scratch, 1, sizeof *job);
  if (!job) return GP_STAGE_NO_MEMORY;
  job->best = gp_alloc(build->scratch, build->profile->regions.patches.count, sizeof *job->best);
  job->newest = gp_alloc(build->scratch, grid->cell_count, sizeof *job->newest);
  job->nearest = gp_alloc(build->scratch, grid->cell_count, sizeof *job->nearest);
  return job->best && job->newest && job->nearest ? GP_STAGE_DONE : GP_STAGE_NO_MEMORY;
}

// Moves a row of the newest nearness into its lane, and looks for each region's cell that is then
// the farthest from all landmarks. Lane 0 is written more than once, and starts the count afresh.
static gp_stage_result file_row(gp_build *build) {
  placing *job = build->state;
  gp_landmarks *marks = build->tables;
  const gp_mover *mover = marks->mover;
  gp_rect row = {0, job->row, mover->grid->width - 1, job->row};
  candidate *own = NULL; // of the region of the cell to the west
  GP_EACH_CELL(cell, mover->grid, row) {
    if (!mover->ground[cell]) {
      own = NULL;
      continue;
    }
    if (!own || !(gp_moves(mover, cell) & gp_moves_into(mover, cell) & gp_move_bit(GP_WEST)))
      own = &job->best[gp_region_of(&build->profile->regions, cell)];
    int32_t newest = marks->nearness[cell][job->lane] = job->newest[cell];
    int32_t nearness = job->nearest[cell] = GP_MAX(job->lane ? job->nearest[cell] : 0, newest);
    job->newest[cell] = 0;
    if (!own->cell || nearness < own->nearness) *own = (candidate){cell, nearness};
  }
  build->effort += 4 * (uint64_t)mover->grid->width;
  return ++job->row < mover->grid->height ? GP_STAGE_GOES_ON : GP_STAGE_DONE;
}

static gp_stage_result place_one(gp_build *build) {
  enum { CELLS_AT_ONCE = 512, EFFORT_PER_CELL = 45 };
  placing *job = build->state;
  gp_landmarks *marks = build->tables;
  gp_lane newest = {job->newest, 1};
  if (job->row == marks->mover->grid->height) {
    gp_landmarks_restart(marks);
    for (uint32_t region = 0; region < build->profile->regions.patches.count; region++) {
      if (job->best[region].cell) gp_landmarks_seed(marks, newest, job->best[region].cell);
      job->best[region].cell = 0;
    }
    job->row = -1;
  }
  if (job->row >= 0) return file_row(build);
  uint64_t allowance = CELLS_AT_ONCE;
  if (!gp_landmarks_spread(marks, newest, &allowance)) return GP_STAGE_NO_MEMORY;
  build->effort += (CELLS_AT_ONCE - allowance) * EFFORT_PER_CELL;
  job->row += allowance > 0;
  return GP_STAGE_GOES_ON;
}

// The quantum that loses nothing to rounding, or a coarser one if the last flood would not fit.
static gp_stage_result choose_quantum(gp_build *build) {
  gp_landmarks *marks = build->tables;
  gp_cost span = gp_queue_floor(&marks->queue) * marks->quantum;
  gp_cost quantum = gp_common_divisor(GP_UNIT, gp_mover_quantum(marks->mover));
  while (span / quantum > GP_NEAREST / 3) quantum *= 2;
  gp_landmarks_set_quantum(marks, quantum);
  return GP_STAGE_DONE;
}

static gp_stage_result place_all(gp_build *build) {
  placing *job = build->state;
  gp_stage_result result = place_one(build);
  return result == GP_STAGE_DONE && ++job->lane < GP_LANDMARKS ? GP_STAGE_GOES_ON : result;
}

// A rough first flood from anywhere finds each region's far end, and the range to be covered.
const gp_stage gp_landmark_stages[] = {begin, file_row, place_one, choose_quantum, place_all, NULL};
