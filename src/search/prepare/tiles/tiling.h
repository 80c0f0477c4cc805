// What the stages that build tiles share.
#pragma once

#include "search/prepare/tiles/tiles.h"

// A cell of a leaf's box, with the cost of the step onto it from each direction.
typedef struct gp_box_cell {
  int place;
  int32_t steps[8];
} gp_box_cell;

typedef struct gp_tiling {
  gp_tiles *tiles;
  uint32_t leaf_cells, leaf_box; // the limits for these tiles
  GP_LIST(gp_tile) all;
  uint32_t *open_before; // by cell: a summed-area table of open cells
  uint32_t *owners;      // by cell: 1 more than the tile that owns the end of a link
  uint16_t *places;      // by cell: 1 more than its place in the tile at hand
  gp_cells vertices;     // scratch
  uint32_t tile, vertex; // at hand
  uint32_t most_vertices;
  uint64_t lookup_effort; // summed over all open cells

  int32_t **crossings; // by tile, until its parent is done: the costs between its border's vertices
  gp_box_cell box[GP_LEAF_CELLS + GP_LEAF_BOX];
  int32_t box_costs[(GP_LEAF_BOX + 1) * GP_LANES];
} gp_tiling;

// Post-order traversal: each tile comes after its halves, and the root is last.
static inline uint32_t gp_first_tile(const gp_tile *all, uint32_t under) {
  while (!gp_is_leaf(&all[under])) under = all[under].halves[0];
  return under;
}

static inline uint32_t gp_next_tile(const gp_tile *all, uint32_t index) {
  const gp_tile *parent = &all[all[index].parent];
  return index == parent->halves[0] ? gp_first_tile(all, parent->halves[1]) : all[index].parent;
}

// The stages that lay the tiles out, in their order.
gp_stage_result gp_count_open_cells(gp_build *build);
gp_stage_result gp_cut_tile(gp_build *build);
gp_stage_result gp_place_link(gp_build *build);
gp_stage_result gp_list_vertices(gp_build *build);

// Fills a leaf's trails and crossings, and returns the effort.
uint64_t gp_solve_leaf(gp_tiling *job, const gp_tile *leaf, int32_t *crossings);
