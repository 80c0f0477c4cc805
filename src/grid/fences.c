#include "grid/fences.h"

#include <stdlib.h>

#include "grid/hex.h"

unsigned gp_sides_of(const gp_grid *grid, gp_point at) {
  unsigned sides = 0;
  GP_EACH_BIT(side, grid->hex ? gp_hex_moves(grid, at) : GP_STRAIGHT_MOVES) {
    sides |= (unsigned)gp_rect_has(gp_grid_bounds(grid),
                                   (gp_point){at.x + gp_dx[side], at.y + gp_dy[side]})
             << side;
  }
  return sides;
}

gp_fence gp_fence_at(const gp_fences *fences, const gp_grid *grid, gp_cell cell, int side) {
  return (gp_fence){gp_barred_sides(fences, cell) & gp_move_bit(side),
                    gp_barred_sides(fences, gp_neighbour(grid, cell, side)) & gp_move_bit(side + 4),
                    gp_opaque_sides(fences, cell) & gp_move_bit(side)};
}

static void count(gp_fences *fences, gp_fence fence, uint32_t change) {
  fences->count += (fence.bars_out || fence.bars_in) ? change : 0;
  fences->one_way_count += fence.bars_out != fence.bars_in ? change : 0;
  fences->opaque_count += fence.is_opaque ? change : 0;
}

static void set_side(uint16_t *sides, int side, bool bars, bool is_opaque) {
  unsigned bit = gp_move_bit(side);
  *sides = (uint16_t)((*sides & ~(bit | bit << 8)) | (bars ? bit : 0) | (is_opaque ? bit << 8 : 0));
}

bool gp_fences_put(gp_fences *fences, const gp_grid *grid, gp_cell cell, int side, gp_fence fence) {
  if (!fences->sides)
    fences->sides = gp_alloc(grid->memory, grid->cell_count, sizeof *fences->sides);
  if (!fences->sides) return false;
  count(fences, gp_fence_at(fences, grid, cell, side), UINT32_MAX);
  count(fences, fence, 1);
  set_side(&fences->sides[cell], side, fence.bars_out, fence.is_opaque);
  set_side(&fences->sides[gp_neighbour(grid, cell, side)], side + 4, fence.bars_in,
           fence.is_opaque);
  fences->version++;
  return true;
}

bool gp_grid_fence(gp_grid *grid, gp_cell cell, int side, gp_fence fence) {
  gp_fence former = gp_fence_at(&grid->fences, grid, cell, side);
  if (former.bars_out == fence.bars_out && former.bars_in == fence.bars_in &&
      former.is_opaque == fence.is_opaque)
    return true;
  if (!gp_fences_put(&grid->fences, grid, cell, side, fence)) return false;
  gp_grid_note_edit(grid, gp_rect_union(gp_body(grid, cell, 1),
                                        gp_body(grid, gp_neighbour(grid, cell, side), 1)));
  return true;
}

static bool hides_side(const gp_grid *grid, gp_cell cell, int side) {
  return gp_opaque_sides(&grid->fences, cell) & gp_move_bit(side);
}

// A line through a corner is hidden if both ways round the corner are blocked, at least one of them
// by a fence.
static bool hides_corner(const gp_grid *grid, gp_cell cell, const int sides[2]) {
  int fenced = 0, shut = 0;
  for (int first = 0; first < 2; first++) {
    gp_cell beside = gp_neighbour(grid, cell, sides[first]);
    bool has_fence =
        hides_side(grid, cell, sides[first]) || hides_side(grid, beside, sides[!first]);
    fenced += has_fence;
    shut += has_fence || (gp_terrain_at(grid, beside)->opaque && !grid->sees_past_corners);
  }
  return fenced && shut == 2;
}

bool gp_fence_hides(const gp_grid *grid, gp_point a, gp_point b) {
  const int sides[] = {b.x < a.x ? GP_WEST : GP_EAST, b.y < a.y ? GP_NORTH : GP_SOUTH};
  const int across = abs(b.x - a.x), down = abs(b.y - a.y);
  gp_cell cell = gp_cell_at(grid, a.x, a.y), end = gp_cell_at(grid, b.x, b.y);
  // `lead` is positive if the line leaves this cell sideways, negative if by the top or bottom, and
  // 0 if through a corner.
  for (int lead = across - down; cell != end;) {
    bool steps[] = {lead >= 0, lead <= 0};
    if (lead ? hides_side(grid, cell, sides[steps[1]]) : hides_corner(grid, cell, sides))
      return true;
    for (int axis = 0; axis < 2; axis++)
      if (steps[axis]) cell = gp_neighbour(grid, cell, sides[axis]);
    lead += 2 * (steps[1] * across - steps[0] * down);
  }
  return false;
}
