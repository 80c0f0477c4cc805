// Tables that give cheapest paths without a search, for a snapshot of the grid. As long as no edit
// has made a cell cheaper, any of their paths that avoids the edits is still a cheapest one.
#pragma once

#include "base/arena.h"
#include "search/prepare/method.h"

// The number of random pairs of cells whose paths stand in for typical queries.
enum { GP_SAMPLES = 32 };

struct gp_index {
  gp_arena snapshot_memory, table_memory;
  gp_grid snapshot; // the grid as it was
  gp_profiles profiles;
  gp_profile *profile; // on the snapshot

  const gp_index_method *method;
  void *tables;
  uint64_t lookup_effort, search_effort; // the means over the samples

  // How the grid has drifted from the snapshot.
  uint64_t seen;             // the grid's version
  uint8_t *drift;            // by cell
  uint32_t changed;          // cells that cost more or less than they did
  uint32_t cheaper;          // those that cost less
  uint32_t *crossed;         // by block of cells, a bit for each sample's path that crosses it
  uint32_t hits[GP_SAMPLES]; // changed cells in the blocks that each crosses
  uint32_t samples_hit;
};

// An index with no tables yet, of a copy of the grid. NULL when memory runs out.
gp_index *gp_index_new(const gp_grid *grid, const gp_rules *rules);
void gp_index_free(gp_index *index);

// The bytes that it takes without tables.
uint64_t gp_index_overhead(const gp_grid *grid);

void gp_index_note_sample(gp_index *index, int sample, const gp_path *path);

// Takes note of the edits of the cells since `seen`. Links and fences must be as they were.
void gp_index_catch_up(gp_index *index, const gp_grid *grid);

// Whether a terrain's cost differs from that of the cell in the snapshot.
static inline bool gp_index_differs(const gp_index *index, gp_cell cell, uint8_t terrain) {
  const uint8_t *rank_of = index->profile->mover.rank_of;
  return rank_of[terrain] != rank_of[index->snapshot.cells[cell]];
}

// Whether its paths are still cheapest, and enough samples are untouched for a lookup to pay off.
static inline bool gp_index_serves(const gp_index *index) {
  return index && (!index->changed ||
                   (!index->cheaper && (GP_SAMPLES - index->samples_hit) * index->search_effort >=
                                           index->lookup_effort * 2 * GP_SAMPLES));
}

// The nodes that a search may take and still be quicker than a lookup.
static inline uint64_t gp_index_break_even(const gp_index *index) {
  return index->lookup_effort / GP_EFFORT_PER_NODE / 2;
}

// Whether a search across this gap is likely to be quicker than a lookup.
static inline bool gp_index_is_overkill(const gp_index *index, gp_point gap) {
  uint64_t steps = (uint64_t)GP_MAX(gap.x, gap.y);
  return steps * steps <= gp_index_break_even(index);
}

// As a method's `find`, for an index that serves and a mover on the present grid. GP_UNREACHABLE
// means only that it has no answer.
gp_status gp_index_find(const gp_index *index, const gp_mover *mover, gp_lookup *lookup);
