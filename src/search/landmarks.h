// Distances to a few far-flung cells, which bound the cost between any two cells from below.
// The bound holds as long as no step gains more nearness than it costs. Closing cells keeps that
// true, and after any other edit nearness is spread from the edited cells until it is true again.
#ifndef GP_LANDMARKS_H
#define GP_LANDMARKS_H

#include "grid/regions.h"
#include "search/queue.h"

// A nearness and a price together fit in 31 bits.
enum { GP_LANDMARKS = 8, GP_DEAREST_QUANTA = 1 << 26, GP_NEAREST = INT32_MAX - GP_DEAREST_QUANTA };

// GP_NEAREST on a landmark, less one for each quantum of cost on the way to it, and at least 0.
typedef int32_t gp_nearness[GP_LANDMARKS];

typedef struct gp_landmarks {
  const gp_mover *mover;
  gp_nearness *nearness; // by cell, aligned so that none straddles two cache lines
  gp_cost quantum;
  int32_t prices[GP_MAX_TERRAINS + 1][2]; // in quanta, rounded down
  uint64_t seen;
  bool is_mended; // after an edit, and so no longer what placing them anew would give
  gp_queue queue;
} gp_landmarks;

// The regions must have caught up. Returns NULL when memory runs out.
gp_landmarks *gp_landmarks_new(const gp_regions *regions);

// The same with no nearness yet.
gp_landmarks *gp_landmarks_blank(const gp_mover *mover, gp_cost quantum);
void gp_landmarks_free(gp_landmarks *landmarks);

// The mover must have caught up. After a failure the landmarks must be freed.
bool gp_landmarks_catch_up(gp_landmarks *landmarks);

GP_INLINE int32_t gp_landmarks_price(const gp_landmarks *landmarks, gp_cell cell) {
  const gp_mover *mover = landmarks->mover;
  return landmarks->prices[gp_mover_is_even(mover) ? mover->cheapest : mover->ground[cell]][0];
}

#endif
