// How many steps the nearest threat needs to each cell around: a breadth-first search that can be
// paused, and is kept for the next agent that flees from the same threats.
#pragma once

#include "agents/navigation/trip.h"

typedef struct gp_danger {
  uint32_t *steps; // by cell, plus 1; 0 where the search has not come
  gp_cells reached;
  uint32_t expanded; // how many of `reached`
  uint32_t horizon;
  uint64_t key; // a hash of the threats' places and the movement rules
  uint64_t version;
} gp_danger;

void gp_danger_free(gp_danger *danger, gp_memory *memory);

// These two return false when memory runs out.
bool gp_danger_begin(gp_danger *danger, const gp_trip *trip, uint32_t horizon);
bool gp_danger_run(gp_danger *danger, const gp_trip *trip, uint64_t *allowance);

static inline bool gp_danger_is_known(const gp_danger *danger) {
  return danger->expanded == danger->reached.count;
}

// Whether the threats ran out of cells before the horizon.
bool gp_danger_is_shut_in(const gp_danger *danger);

// The threats' steps to the nearest corner of a body on that cell, capped at the horizon.
uint32_t gp_danger_at(const gp_danger *danger, const gp_mover *mover, gp_cell cell);
