#include "search/landmarks.h"

// A queued item is a cell, with the direction that it was reached in above it.
enum { DIRECTION_SHIFT = 28 };

static void queue_cell(gp_landmarks *marks, gp_cell cell, int64_t nearness, int direction) {
  gp_queue_push(&marks->queue, (gp_cost)(GP_NEAREST - nearness),
                cell | (uint32_t)direction << DIRECTION_SHIFT);
}

// One landmark's nearness: a lane of the table, or a table of its own while it is being placed,
// which is an eighth of the size to roam about in.
typedef struct lane_view {
  int32_t *first;
  size_t stride;
} lane_view;

GP_INLINE bool raise_to(lane_view lane, gp_cell cell, int64_t nearness) {
  if (nearness <= lane.first[cell * lane.stride]) return false;
  lane.first[cell * lane.stride] = (int32_t)nearness;
  return true;
}

GP_INLINE void offer(gp_landmarks *marks, lane_view lane, gp_cell cell, int64_t nearness,
                     int direction) {
  if (raise_to(lane, cell, nearness)) queue_cell(marks, cell, nearness, direction);
}

// As a flood does, it runs through the cells that would only pass it straight on.
GP_INLINE void offer_run(gp_landmarks *marks, lane_view lane, gp_cell cell, int64_t nearness,
                         int direction, int32_t price) {
  for (int length = 0; raise_to(lane, cell, nearness); length++) {
    if (length == GP_LONGEST_RUN ||
        gp_ways_on(marks->mover, cell, direction) != gp_move_bit(direction)) {
      queue_cell(marks, cell, nearness, direction);
      return;
    }
    cell = gp_neighbour(marks->mover->grid, cell, direction);
    nearness -= price;
  }
}

static void restart(gp_landmarks *marks) {
  const gp_mover *mover = marks->mover;
  gp_queue_reset(&marks->queue, mover->grid->memory, (gp_cost)marks->prices[mover->cheapest][0], 0);
}

// Spreads one landmark's nearness from the queued cells, against the direction of travel.
// A diagonal's surcharge is that of the cheaper of its two cells. Then a walk and its reverse
// differ only by the prices of their ends, so nearness also bounds the cost of going away from a
// landmark.
static bool spread(gp_landmarks *marks, lane_view lane) {
  const gp_mover *mover = marks->mover;
  const gp_grid *grid = mover->grid;
  gp_entry entry;
  while (gp_queue_pop(&marks->queue, &entry)) {
    gp_cell cell = entry.item & ((1U << DIRECTION_SHIFT) - 1);
    int64_t nearness = GP_NEAREST - (int64_t)entry.key;
    if (nearness != lane.first[cell * lane.stride]) continue;
    const int32_t *price = marks->prices[mover->ground[cell]];
    bool rough = mover->rough[cell];
    GP_EACH_MOVE(d, gp_onward_moves(mover, cell, (int)(entry.item >> DIRECTION_SHIFT))) {
      gp_cell before = gp_neighbour(grid, cell, d);
      int32_t step = price[d & 1];
      if (rough && d & 1) {
        const int32_t *other = marks->prices[mover->ground[before]];
        step = GP_MIN(step, price[0] + (other[1] - other[0]));
      }
      if (d & 1) offer(marks, lane, before, nearness - step, d);
      else offer_run(marks, lane, before, nearness - step, d, step);
    }
    GP_EACH_LINK(link, &grid->links, GP_EXIT, cell) {
      int64_t before = nearness - (int64_t)(link->cost / marks->quantum);
      if (mover->ground[link->ends[GP_ENTRY]])
        offer(marks, lane, link->ends[GP_ENTRY], before, GP_BY_LINK);
    }
  }
  return !marks->queue.failed;
}

static void set_quantum(gp_landmarks *marks, gp_cost quantum) {
  // Pruning needs every step to cost something, and a diagonal to beat two straight steps.
  const gp_mover *mover = marks->mover;
  marks->quantum = GP_MIN(quantum, mover->prices[mover->prices[1][0] ? 1 : 0][0]);
  for (int rank = 0; rank <= GP_MAX_TERRAINS; rank++) {
    gp_cost straight = GP_MIN(mover->prices[rank][0] / marks->quantum, GP_DEAREST_QUANTA);
    gp_cost diagonal = GP_MIN(mover->prices[rank][1] / marks->quantum, 2 * straight - 1);
    marks->prices[rank][0] = (int32_t)straight;
    marks->prices[rank][1] = (int32_t)diagonal;
  }
}

static gp_cost common_divisor(gp_cost a, gp_cost b) {
  while (b) {
    gp_cost rest = a % b;
    a = b;
    b = rest;
  }
  return a;
}

// The quantum that loses nothing to rounding, or a coarser one if `span` would not fit.
static gp_cost choose_quantum(const gp_mover *mover, gp_cost span) {
  gp_cost quantum = GP_UNIT;
  for (int rank = mover->cheapest; rank <= mover->dearest; rank++)
    for (int kind = 0; kind < 2; kind++)
      quantum = common_divisor(quantum, mover->prices[rank][kind]);
  while (span / quantum > GP_NEAREST / 3) quantum *= 2;
  return quantum;
}

// Regions don't overlap, so each has landmarks of its own in the same lanes.
typedef struct candidate {
  gp_cell cell;
  int32_t nearness;
} candidate;

typedef struct placing {
  gp_landmarks *marks;
  const gp_regions *regions;
  candidate *best;  // by region
  int32_t *newest;  // by cell: nearness to the landmark just placed
  int32_t *nearest; // and to any so far
} placing;

// Moves the newest nearness into a lane, and finds each region's cell that is then the farthest
// from all landmarks. Lane 0 is written more than once, and starts the count afresh.
static void file_lane(const placing *job, int lane) {
  const gp_mover *mover = job->marks->mover;
  for (uint32_t region = 0; region < job->regions->patches.count; region++)
    job->best[region].cell = 0;
  candidate *own = NULL; // a row's unbroken run of open cells lies in one region
  for (gp_cell cell = 0; cell < mover->grid->cell_count; cell++) {
    if (!mover->ground[cell]) {
      own = NULL;
      continue;
    }
    if (!own) own = &job->best[gp_region_of(job->regions, cell)];
    int32_t newest = job->marks->nearness[cell][lane] = job->newest[cell];
    int32_t nearness = job->nearest[cell] = GP_MAX(lane ? job->nearest[cell] : 0, newest);
    job->newest[cell] = 0;
    if (!own->cell || nearness < own->nearness) *own = (candidate){cell, nearness};
  }
}

static bool place(const placing *job, int lane) {
  lane_view newest = {job->newest, 1};
  restart(job->marks);
  for (const candidate *best = job->best; best < job->best + job->regions->patches.count; best++)
    if (best->cell) offer(job->marks, newest, best->cell, GP_NEAREST, GP_NO_DIRECTION);
  if (!spread(job->marks, newest)) return false;
  file_lane(job, lane);
  return true;
}

// A rough first flood from anywhere finds each region's far end, and the range to be covered.
static bool place_all(const placing *job) {
  gp_landmarks *marks = job->marks;
  file_lane(job, 0);
  if (!place(job, 0)) return false;
  set_quantum(marks, choose_quantum(marks->mover, gp_queue_floor(&marks->queue) * marks->quantum));
  for (int lane = 0; lane < GP_LANDMARKS; lane++)
    if (!place(job, lane)) return false;
  return true;
}

gp_landmarks *gp_landmarks_blank(const gp_mover *mover, gp_cost quantum) {
  size_t table_size = ((size_t)mover->grid->cell_count + 1) * sizeof(gp_nearness);
  gp_landmarks *marks = gp_alloc(mover->grid->memory, 1, sizeof *marks + table_size);
  if (!marks) return NULL;
  char *table = (char *)(marks + 1);
  marks->nearness = (gp_nearness *)(table + (0 - (uintptr_t)table) % sizeof(gp_nearness));
  marks->mover = mover;
  marks->seen = mover->grid->version;
  set_quantum(marks, quantum);
  return marks;
}

gp_landmarks *gp_landmarks_new(const gp_regions *regions) {
  const gp_mover *mover = regions->mover;
  const gp_grid *grid = mover->grid;
  gp_landmarks *marks = gp_landmarks_blank(mover, mover->prices[mover->cheapest][0] / 16);
  if (!marks) return NULL;
  candidate *best = gp_alloc(grid->memory, regions->patches.count, sizeof *best);
  int32_t *scratch = gp_alloc(grid->memory, grid->cell_count, 2 * sizeof *scratch);
  bool ok = best && scratch &&
            place_all(&(placing){marks, regions, best, scratch, scratch + grid->cell_count});
  gp_free(grid->memory, scratch);
  gp_free(grid->memory, best);
  if (ok) return marks;
  gp_landmarks_free(marks);
  return NULL;
}

void gp_landmarks_free(gp_landmarks *landmarks) {
  if (!landmarks) return;
  gp_queue_free(&landmarks->queue);
  gp_free(landmarks->mover->grid->memory, landmarks);
}

typedef struct repair {
  gp_landmarks *marks;
  int lane;
} repair;

static void requeue(const repair *job, gp_cell cell) {
  int32_t *nearness = &job->marks->nearness[cell][job->lane];
  if (!job->marks->mover->ground[cell]) *nearness = 0; // so that it starts afresh if it reopens
  if (*nearness) queue_cell(job->marks, cell, *nearness, GP_NO_DIRECTION);
}

static void requeue_area(void *context, gp_rect edited) {
  const repair *job = context;
  const gp_grid *grid = job->marks->mover->grid;
  gp_rect area = gp_mover_affected(job->marks->mover, edited);
  GP_EACH_CELL(cell, grid, area) {
    requeue(job, cell);
    GP_EACH_LINK(link, &grid->links, GP_ENTRY, cell) {
      requeue(job, link->ends[GP_EXIT]);
    }
  }
}

bool gp_landmarks_catch_up(gp_landmarks *landmarks) {
  const gp_grid *grid = landmarks->mover->grid;
  if (landmarks->seen == grid->version) return true;
  for (repair job = {landmarks, 0}; job.lane < GP_LANDMARKS; job.lane++) {
    restart(landmarks);
    gp_grid_changes(grid, landmarks->seen, requeue_area, &job);
    if (!spread(landmarks, (lane_view){&landmarks->nearness[0][job.lane], GP_LANDMARKS}))
      return false;
  }
  landmarks->seen = grid->version;
  landmarks->is_mended = true;
  return true;
}
