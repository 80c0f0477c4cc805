// The backward search: the cost from every cell to the nearest of some sources.
#ifndef GP_FLOOD_H
#define GP_FLOOD_H

#include "search/profile.h"

// Where floods write. Each flood counts down from a `top` above all that earlier ones wrote, so
// it overwrites them without any clearing, and what it does not reach still leads somewhere.
typedef struct gp_scent {
  uint64_t *strength; // by cell: a flood's top, less the cost to its sources; 0 where none came
  // The ways, by cell, or NULL for both:
  uint8_t *spread; // the direction that the flood was going
  gp_cell *bends;  // the next cell of its way at which it must change course
} gp_scent;

typedef struct gp_flood {
  const gp_profile *profile;
  gp_scent scent;
  uint64_t top;
  gp_cost limit;
  bool running;
  gp_queue queue;
} gp_flood;

bool gp_scent_init(gp_scent *scent, gp_memory *memory, const gp_grid *grid, bool with_ways);
void gp_scent_clear(gp_scent *scent, const gp_grid *grid);
void gp_scent_free(gp_scent *scent, gp_memory *memory);

// The next cell on the way to a source. 0 on a source, or if that step is no longer legal.
gp_cell gp_scent_next(gp_scent scent, const gp_mover *mover, gp_cell cell);

// Floods the cells that cost at most `limit`, which is below `top`, from open sources.
void gp_flood_start(gp_flood *flood, gp_memory *memory, const gp_profile *profile, gp_scent scent,
                    uint64_t top, gp_cost limit, const gp_cells *sources);

// Lowers a cell's cost and queues it, if `cost` is an improvement. Rewind the queue first if the
// cost lies before its current bucket.
void gp_flood_offer(gp_flood *flood, gp_cell cell, gp_cost cost);

// Expands about `*allowance` cells at most, and subtracts the work done. The profile's jumps must
// have caught up. False when memory ran out.
bool gp_flood_run(gp_flood *flood, uint64_t *allowance);

// The cost that this flood has written for a cell, or GP_NO_COST.
GP_INLINE gp_cost gp_flood_cost(const gp_flood *flood, gp_cell cell) {
  gp_cost cost = flood->top - flood->scent.strength[cell];
  return cost <= flood->limit ? cost : GP_NO_COST;
}

// Whether a cost that this flood has written is final.
static inline bool gp_flood_settled(const gp_flood *flood, gp_cost cost) {
  return !flood->running || cost >> flood->queue.shift <= flood->queue.bucket;
}

#endif
