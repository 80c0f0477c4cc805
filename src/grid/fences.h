// Thin walls between cells that share a side.
#pragma once

#include "grid/grid.h"

// A fence as it is seen from one of its two cells. A zeroed one is none.
typedef struct gp_fence {
  bool bars_out, bars_in, is_opaque;
} gp_fence;

// The directions in which a cell shares a side with another.
unsigned gp_sides_of(const gp_grid *grid, gp_point at);

// The sides by which a cell can't be left, and those that can't be seen through.
GP_INLINE unsigned gp_barred_sides(const gp_fences *fences, gp_cell cell) {
  return fences->sides ? fences->sides[cell] & 0xFFU : 0;
}

GP_INLINE unsigned gp_opaque_sides(const gp_fences *fences, gp_cell cell) {
  return fences->sides ? (unsigned)fences->sides[cell] >> 8 : 0;
}

// These two use the grid only for its size and allocator, so `fences` need not be its own.
gp_fence gp_fence_at(const gp_fences *fences, const gp_grid *grid, gp_cell cell, int side);

// Replaces whatever stood on that side. False when memory runs out.
bool gp_fences_put(gp_fences *fences, const gp_grid *grid, gp_cell cell, int side, gp_fence fence);

// gp_fences_put on the grid's own fences, with the change noted in its journal.
bool gp_grid_fence(gp_grid *grid, gp_cell cell, int side, gp_fence fence);

// Whether an opaque fence crosses the line between two cells' centres. For square grids only.
bool gp_fence_hides(const gp_grid *grid, gp_point a, gp_point b);

// A rectangle by its middle and half its sides. A fence is one of no width.
typedef struct gp_box {
  gp_position middle, halves;
} gp_box;

GP_INLINE gp_box gp_cell_box(gp_position cell) { return (gp_box){cell, {0.5, 0.5}}; }

GP_INLINE gp_box gp_fence_box(gp_position cell, int side) {
  return (gp_box){{cell.x + gp_dx[side] / 2.0, cell.y + gp_dy[side] / 2.0},
                  {gp_dx[side] ? 0 : 0.5, gp_dy[side] ? 0 : 0.5}};
}
