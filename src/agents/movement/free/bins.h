// Sorts the discs by place, and lists the pairs that may touch before the next sort (Verlet lists).
#pragma once

#include "agents/movement/free/crowd.h"

// False when memory runs out, and the bins stay stale.
bool gp_bins_sort(gp_crowd *crowd);

// A pair with an outsize disc may be listed twice.
GP_INLINE size_t gp_most_touching(const gp_crowd *crowd) {
  return 2 * (size_t)crowd->pairs.count + 1;
}

typedef struct gp_run {
  uint32_t first, end; // indices
} gp_run;

enum { GP_MOST_RUNS = 8, GP_LANES = 8 };

GP_INLINE float gp_extent_of(const gp_crowd *crowd, uint32_t index) {
  return crowd->store->discs.all.items[index].radius + crowd->motors.items[index].margin;
}

// Counted from well outside the grid, so that it is never below 0.
GP_INLINE uint32_t gp_bin_along(const gp_bins *bins, double position) {
  return (uint32_t)(((float)position + 128) * bins->per_cell);
}

// Adds the runs of the discs in that many bins of a row, and returns how many: one, or two where
// the table wraps round.
GP_INLINE int gp_bins_row(const gp_bins *bins, uint32_t key, uint32_t width, gp_run *runs) {
  const uint32_t *starts = bins->starts.items;
  uint32_t first = key & bins->mask, end = first + width, size = bins->mask + 1;
  runs[0] = (gp_run){starts[first], starts[GP_MIN(end, size)]};
  if (end <= size) return 1;
  runs[1] = (gp_run){0, starts[end - size]};
  return 2;
}

// The runs that hold every disc which was within `reach` of a place at the last sort, up to three
// bins from it. They hold others too.
GP_INLINE int gp_bins_round(const gp_bins *bins, gp_position at, float reach,
                            gp_run runs[GP_MOST_RUNS]) {
  reach = GP_MIN(reach, 2.9F / bins->per_cell);
  uint32_t left = gp_bin_along(bins, at.x - reach), bottom = gp_bin_along(bins, at.y + reach);
  uint32_t width = gp_bin_along(bins, at.x + reach) - left + 1;
  int count = 0;
  for (uint32_t y = gp_bin_along(bins, at.y - reach); y <= bottom; y++)
    count += gp_bins_row(bins, y * bins->row + left, width, runs + count);
  return count;
}

// A bit for each of the first GP_LANES discs of a run that was within `reach` plus its own size of
// a place. The count is fixed so that the loop vectorises.
GP_INLINE uint32_t gp_bins_near(const gp_bins *bins, gp_run run, gp_vector at, float reach,
                                const float *sizes) {
  static const uint32_t lanes[GP_LANES] = {1, 2, 4, 8, 16, 32, 64, 128};
  const float *xs = bins->xs.items + run.first, *ys = bins->ys.items + run.first;
  uint32_t bits = 0;
  sizes += run.first;
  GP_KEEP_LOOP
  for (int i = 0; i < GP_LANES; i++) {
    float dx = xs[i] - at.x, dy = ys[i] - at.y, within = reach + sizes[i];
    bits |= lanes[i] & (0U - (dx * dx + dy * dy < within * fabsf(within)));
  }
  return bits & ((1U << GP_MIN(run.end - run.first, GP_LANES)) - 1);
}
