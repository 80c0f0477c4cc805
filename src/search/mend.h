// Repairs a flood after edits, recomputing only the costs that change (Ramalingam and Reps, 1996).
// The flood may be unfinished, and its scent must not store ways.
#pragma once

#include "search/flood.h"

// For the edits since `seen`. Offer the sources again afterwards. False if it would have to look at
// more than `most_cells`, or memory ran out. Then the flood must start again.
bool gp_flood_mend(gp_flood *flood, gp_seen seen, uint64_t most_cells, gp_cells scratch[2]);

// The best first step from an open cell, by the costs that the flood has written.
typedef struct gp_best_step {
  gp_cost cost; // of the whole way; GP_NO_COST for none
  gp_cell to;
} gp_best_step;

// Ties go to straight steps, so the result does not depend on the order in which costs were
// written.
gp_best_step gp_flood_best_step(const gp_flood *flood, gp_cell cell);
