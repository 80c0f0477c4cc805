// Thin walls between cells that share a side.
#ifndef GP_FENCES_H
#define GP_FENCES_H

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

// These two take a grid only for its size, so the fences may be another's.
gp_fence gp_fence_at(const gp_fences *fences, const gp_grid *grid, gp_cell cell, int side);

// Replaces whatever stood on that side. False when memory runs out.
bool gp_fences_put(gp_fences *fences, const gp_grid *grid, gp_cell cell, int side, gp_fence fence);

// The same as an edit of the grid's own.
bool gp_grid_fence(gp_grid *grid, gp_cell cell, int side, gp_fence fence);

// Whether an opaque one crosses the line between the centres of two squares.
bool gp_fence_hides(const gp_grid *grid, gp_point a, gp_point b);

#endif
