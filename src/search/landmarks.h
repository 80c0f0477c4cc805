// Distances to a few remote cells, which give a lower bound on the cost between any two cells
// (ALT). The bound holds as long as no step gains more nearness than it costs. Blocking cells keeps
// that true. After any other edit, nearness is spread from the edited cells until it is true again.
#pragma once

#include "grid/regions.h"
#include "search/queue.h"
#include "search/scent.h"

// A nearness and a price together fit in 31 bits.
enum { GP_LANDMARKS = 8, GP_DEAREST_QUANTA = 1 << 26, GP_NEAREST = INT32_MAX - GP_DEAREST_QUANTA };

// GP_NEAREST on a landmark, less one for each quantum of cost on the way to it, and at least 0.
typedef int32_t gp_nearness[GP_LANDMARKS];

typedef struct gp_landmarks {
  gp_memory *memory;
  const gp_mover *mover;
  gp_nearness *nearness; // by cell, aligned so that none straddles two cache lines
  gp_cost quantum;
  int32_t prices[GP_MAX_TERRAINS + 1][2]; // in quanta, rounded down
  uint64_t seen;
  bool is_mended; // edited since placing, so placing again could give other values
  gp_queue queue;
} gp_landmarks;

// Landmarks with no nearness yet. NULL when memory runs out.
gp_landmarks *gp_landmarks_blank(gp_memory *memory, const gp_mover *mover, gp_cost quantum);
void gp_landmarks_free(gp_landmarks *landmarks);

// The mover must have caught up. After a failure the landmarks must be freed.
bool gp_landmarks_catch_up(gp_landmarks *landmarks);

// The same when only the links between `a` and `b` have changed. It is faster, since it does not
// requeue their other links.
bool gp_landmarks_heed_links(gp_landmarks *landmarks, gp_cell a, gp_cell b);

// About how many bytes they take.
uint64_t gp_landmarks_size(const gp_grid *grid);

// To place a landmark: restart, seed its cell, and call gp_landmarks_spread until it leaves some of
// the allowance unused. Spreading returns false when memory runs out.
void gp_landmarks_restart(gp_landmarks *marks);
void gp_landmarks_seed(gp_landmarks *marks, gp_lane lane, gp_cell cell);
bool gp_landmarks_spread(gp_landmarks *marks, gp_lane lane, uint64_t *allowance);
void gp_landmarks_set_quantum(gp_landmarks *marks, gp_cost quantum);

GP_INLINE int32_t gp_landmarks_price(const gp_landmarks *landmarks, gp_cell cell) {
  const gp_mover *mover = landmarks->mover;
  return landmarks->prices[gp_mover_is_even(mover) ? mover->cheapest : mover->ground[cell]][0];
}
