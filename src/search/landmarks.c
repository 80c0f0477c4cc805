#include "search/landmarks.h"

// A queued item is a cell, with the direction that it was reached in above it.
enum { DIRECTION_SHIFT = 28 };

static void queue_cell(gp_landmarks *marks, gp_cell cell, int64_t nearness, int direction) {
  gp_queue_push(&marks->queue, (gp_cost)(GP_NEAREST - nearness),
                cell | (uint32_t)direction << DIRECTION_SHIFT);
}

GP_INLINE bool raise_to(gp_lane lane, gp_cell cell, int64_t nearness) {
  if (nearness <= lane.first[cell * lane.stride]) return false;
  lane.first[cell * lane.stride] = (int32_t)nearness;
  return true;
}

GP_INLINE void offer(gp_landmarks *marks, gp_lane lane, gp_cell cell, int64_t nearness,
                     int direction) {
  if (raise_to(lane, cell, nearness)) queue_cell(marks, cell, nearness, direction);
}

// As a flood does, it runs through the cells that would only pass it straight on.
GP_INLINE void offer_run(gp_landmarks *marks, gp_lane lane, gp_cell cell, int64_t nearness,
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

void gp_landmarks_restart(gp_landmarks *marks) {
  const gp_mover *mover = marks->mover;
  gp_queue_reset(&marks->queue, marks->memory, (gp_cost)marks->prices[mover->cheapest][0], 0);
}

void gp_landmarks_seed(gp_landmarks *marks, gp_lane lane, gp_cell cell) {
  offer(marks, lane, cell, GP_NEAREST, GP_NO_DIRECTION);
}

GP_INLINE void offer_link(gp_landmarks *marks, gp_lane lane, const gp_link *link) {
  int64_t nearness = lane.first[link->ends[GP_EXIT] * lane.stride];
  if (marks->mover->ground[link->ends[GP_ENTRY]] && marks->mover->ground[link->ends[GP_EXIT]])
    offer(marks, lane, link->ends[GP_ENTRY], nearness - (int64_t)(link->cost / marks->quantum),
          GP_BY_LINK);
}

// On rough ground few steps are any gain, so it sifts them first without branches.
GP_INLINE unsigned lesser_neighbours(const gp_grid *grid, gp_lane lane, gp_cell cell,
                                     int64_t nearness) {
  unsigned moves = 0;
  for (int d = 0; d < 8; d++)
    moves |= (unsigned)(lane.first[gp_neighbour(grid, cell, d) * lane.stride] < nearness) << d;
  return moves;
}

// A diagonal's surcharge is that of the cheaper of its two cells. Then a walk and its reverse
// differ only by the prices of their ends, so nearness also bounds the cost of going away from a
// landmark.
bool gp_landmarks_spread(gp_landmarks *marks, gp_lane lane, uint64_t *allowance) {
  const gp_mover *mover = marks->mover;
  const gp_grid *grid = mover->grid;
  gp_entry entry;
  uint64_t left = *allowance;
  for (; left && gp_queue_pop(&marks->queue, &entry); left--) {
    gp_cell cell = entry.item & ((1U << DIRECTION_SHIFT) - 1);
    int64_t nearness = GP_NEAREST - (int64_t)entry.key;
    if (nearness != lane.first[cell * lane.stride]) continue;
    const int32_t *price = marks->prices[mover->ground[cell]];
    bool rough = mover->rough[cell];
    unsigned moves = gp_backward_moves(mover, cell, (int)(entry.item >> DIRECTION_SHIFT));
    GP_EACH_MOVE(d,
                 rough ? moves & lesser_neighbours(grid, lane, cell, nearness - price[0]) : moves) {
      gp_cell before = gp_neighbour(grid, cell, d);
      int32_t step = price[d & 1];
      if (rough && d & 1) {
        const int32_t *other = marks->prices[mover->ground[before]];
        step = GP_MIN(step, price[0] + (other[1] - other[0]));
      }
      if (d & 1) offer(marks, lane, before, nearness - step, d);
      else offer_run(marks, lane, before, nearness - step, d, step);
    }
    GP_EACH_LINK(link, &grid->links, GP_EXIT, cell) offer_link(marks, lane, link);
  }
  *allowance = left;
  return !marks->queue.failed;
}

void gp_landmarks_set_quantum(gp_landmarks *marks, gp_cost quantum) {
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

uint64_t gp_landmarks_size(const gp_grid *grid) {
  enum { STRUCT_AND_QUEUE = 1 << 16 };
  return STRUCT_AND_QUEUE + (uint64_t)grid->cell_count * sizeof(gp_nearness);
}

gp_landmarks *gp_landmarks_blank(gp_memory *memory, const gp_mover *mover, gp_cost quantum) {
  size_t table_size = ((size_t)mover->grid->cell_count + 1) * sizeof(gp_nearness);
  gp_landmarks *marks = gp_alloc(memory, 1, sizeof *marks + table_size);
  if (!marks) return NULL;
  char *table = (char *)(marks + 1);
  marks->nearness = (gp_nearness *)(table + (0 - (uintptr_t)table) % sizeof(gp_nearness));
  marks->memory = memory;
  marks->mover = mover;
  marks->seen = mover->grid->version;
  gp_landmarks_set_quantum(marks, quantum);
  return marks;
}

void gp_landmarks_free(gp_landmarks *landmarks) {
  if (!landmarks) return;
  gp_queue_free(&landmarks->queue);
  gp_free(landmarks->memory, landmarks);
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

static gp_lane lane_of(const gp_landmarks *marks, int lane) {
  return (gp_lane){&marks->nearness[0][lane], GP_LANDMARKS};
}

static bool spread_fully(gp_landmarks *marks, int lane) {
  uint64_t allowance = UINT64_MAX;
  marks->is_mended = true;
  return gp_landmarks_spread(marks, lane_of(marks, lane), &allowance);
}

bool gp_landmarks_catch_up(gp_landmarks *landmarks) {
  const gp_grid *grid = landmarks->mover->grid;
  if (landmarks->seen == grid->version) return true;
  for (repair job = {landmarks, 0}; job.lane < GP_LANDMARKS; job.lane++) {
    gp_landmarks_restart(landmarks);
    gp_grid_changes(grid, landmarks->seen, requeue_area, &job);
    if (!spread_fully(landmarks, job.lane)) return false;
  }
  landmarks->seen = grid->version;
  return true;
}

bool gp_landmarks_heed_links(gp_landmarks *landmarks, gp_cell a, gp_cell b) {
  const gp_grid *grid = landmarks->mover->grid;
  const gp_link *links[] = {gp_links_find(&grid->links, a, b), gp_links_find(&grid->links, b, a)};
  for (int lane = 0; lane < GP_LANDMARKS; lane++) {
    gp_landmarks_restart(landmarks);
    for (size_t i = 0; i < GP_COUNT(links); i++)
      if (links[i]) offer_link(landmarks, lane_of(landmarks, lane), links[i]);
    if (!spread_fully(landmarks, lane)) return false;
  }
  landmarks->seen = grid->version;
  return true;
}
