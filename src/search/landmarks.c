#include "search/landmarks.h"

#include "search/wave.h"

GP_INLINE gp_wave wave_of(gp_landmarks *marks, gp_lane lane) {
  return (gp_wave){.queue = &marks->queue,
                   .mover = marks->mover,
                   .top = GP_NEAREST,
                   .is_landmark = true,
                   .prices = marks->prices,
                   .quantum = marks->quantum,
                   .lane = lane};
}

void gp_landmarks_restart(gp_landmarks *marks) {
  const gp_mover *mover = marks->mover;
  gp_queue_reset(&marks->queue, marks->memory, (gp_cost)marks->prices[mover->cheapest][0], 0);
}

void gp_landmarks_seed(gp_landmarks *marks, gp_lane lane, gp_cell cell) {
  gp_wave_reach(wave_of(marks, lane), cell, GP_NEAREST, 0, GP_NO_DIRECTION);
}

bool gp_landmarks_spread(gp_landmarks *marks, gp_lane lane, uint64_t *allowance) {
  gp_wave_spread(wave_of(marks, lane), allowance);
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

static gp_lane lane_of(const gp_landmarks *marks, int lane) {
  return (gp_lane){&marks->nearness[0][lane], GP_LANDMARKS};
}

typedef struct repair {
  gp_landmarks *marks;
  int lane;
} repair;

static void requeue(const repair *job, gp_cell cell) {
  int32_t *nearness = &job->marks->nearness[cell][job->lane];
  if (!job->marks->mover->ground[cell]) *nearness = 0; // so that it starts afresh if it reopens
  if (*nearness)
    gp_wave_enqueue(wave_of(job->marks, lane_of(job->marks, job->lane)), cell, (uint64_t)*nearness,
                    GP_NO_DIRECTION);
}

static void requeue_area(void *context, gp_rect edited) {
  const repair *job = context;
  const gp_grid *grid = job->marks->mover->grid;
  gp_rect area = gp_mover_affected(job->marks->mover, edited);
  GP_EACH_CELL(cell, grid, area) {
    requeue(job, cell);
    GP_EACH_LINK(link, &grid->links, GP_ENTRY, cell) requeue(job, link->ends[GP_EXIT]);
  }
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
    gp_wave to = wave_of(landmarks, lane_of(landmarks, lane));
    for (size_t i = 0; i < GP_COUNT(links); i++)
      if (links[i] && to.mover->ground[links[i]->ends[GP_EXIT]])
        gp_wave_take_link(to, links[i], gp_wave_strength(to, links[i]->ends[GP_EXIT]));
    if (!spread_fully(landmarks, lane)) return false;
  }
  landmarks->seen = grid->version;
  return true;
}
