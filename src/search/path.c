#include "search/path.h"

bool gp_path_begin(gp_path *path, gp_memory *memory, gp_point start, size_t room) {
  if (!GP_RESERVE(memory, path->corners, room)) return false;
  path->corners.items[0] = (gp_corner){(uint16_t)start.x, (uint16_t)start.y, 0, false};
  path->corners.count = 1;
  return true;
}

static void add_corner(gp_path *path, gp_point at, int steps, bool by_link, bool extends_last) {
  uint32_t index = path->corners.items[path->corners.count - 1].index + (uint32_t)steps;
  path->corners.count += !extends_last;
  path->corners.items[path->corners.count - 1] =
      (gp_corner){(uint16_t)at.x, (uint16_t)at.y, index & INT32_MAX, by_link};
}

void gp_path_extend(gp_path *path, gp_point to, bool by_link) {
  const gp_corner *last = &path->corners.items[path->corners.count - 1];
  const gp_corner *before = last - (path->corners.count > 1 && !last->by_link);
  int dx = to.x - last->x, dy = to.y - last->y;
  bool keeps_on = gp_sign(dx) == gp_sign(last->x - before->x);
  keeps_on &= gp_sign(dy) == gp_sign(last->y - before->y);
  if (by_link) add_corner(path, to, 1, true, false);
  else if (dx | dy) add_corner(path, to, GP_MAX(abs(dx), abs(dy)), false, keeps_on);
}

// Adds at most two corners. `*heading` is the direction of the path's last step.
GP_INLINE void walk_to(gp_path *path, const gp_mover *mover, gp_point from, gp_point to,
                       int *heading) {
  gp_legs walk = gp_legs_of(mover, from, to);
  for (int leg = 0; leg < 2; leg++) {
    if (walk.steps[leg] == 0) continue;
    add_corner(path, walk.ends[leg], walk.steps[leg], false, walk.directions[leg] == *heading);
    *heading = walk.directions[leg];
  }
}

bool gp_path_trace(gp_path *path, gp_memory *memory, const gp_search *search, gp_cells *trail) {
  const gp_mover *mover = &search->profile->mover;
  trail->count = 0;
  for (gp_cell cell = search->found; cell != search->start; cell = search->nodes[cell].parent)
    if (!GP_PUSH(memory, *trail, cell)) return false;
  gp_point from = gp_point_of(mover->grid, search->start);
  if (!gp_path_begin(path, memory, from, (size_t)trail->count * 2 + 1)) return false;
  int heading = GP_NO_DIRECTION;
  for (uint32_t i = trail->count; i-- > 0;) {
    gp_point to = gp_point_of(mover->grid, trail->items[i]);
    if ((search->nodes[trail->items[i]].state & GP_NODE_DIRECTION) == GP_BY_LINK) {
      add_corner(path, to, 1, true, false);
      heading = GP_NO_DIRECTION;
    } else {
      walk_to(path, mover, from, to, &heading);
    }
    from = to;
  }
  path->cost = search->nodes[search->found].cost;
  return true;
}

// A cell is a corner where the direction changes. That is hard to predict, so every cell is
// written, then kept or overwritten without a branch.
bool gp_path_from_trail(gp_path *path, gp_memory *memory, const gp_grid *grid,
                        const gp_cells *trail) {
  const gp_cell *cells = trail->items;
  uint32_t last = trail->count - 1;
  if (!gp_path_begin(path, memory, gp_point_of(grid, cells[last]), trail->count)) return false;
  gp_corner *corner = path->corners.items + 1;
  for (uint32_t i = last; i-- > 0;) {
    gp_cell cell = cells[i] & ~GP_LINKED, next = i ? cells[i - 1] : GP_LINKED;
    gp_point at = gp_point_of(grid, cell);
    *corner =
        (gp_corner){(uint16_t)at.x, (uint16_t)at.y, (last - i) & INT32_MAX, cells[i] >= GP_LINKED};
    corner += (next - cell != cell - (cells[i + 1] & ~GP_LINKED)) | (cells[i] >= GP_LINKED);
  }
  path->corners.count = (uint32_t)(corner - path->corners.items);
  return true;
}

static bool hex_line_is_clear(const gp_mover *mover, gp_point from, gp_point to) {
  gp_cell cell = gp_cell_at(mover->grid, from.x, from.y);
  for (int steps = 1; cell != gp_cell_at(mover->grid, to.x, to.y); steps++) {
    gp_point at = gp_hex_along(mover->grid, from, to, steps, 1);
    gp_cell next = gp_cell_at(mover->grid, at.x, at.y);
    if (!(mover->moves[cell] & gp_move_bit(gp_direction_between(mover->grid, cell, next))) ||
        mover->ground[next] != mover->cheapest || gp_toll(mover, next))
      return false;
    cell = next;
  }
  return true;
}

bool gp_line_is_clear(const gp_mover *mover, gp_point from, gp_point to) {
  if (mover->grid->hex) return hex_line_is_clear(mover, from, to);
  gp_cell cell = gp_cell_at(mover->grid, from.x, from.y);
  gp_legs walk = gp_legs_of(mover, from, to);
  bool even = gp_mover_is_even(mover) && !mover->layer;
  for (int leg = 0; leg < 2; leg++) {
    int direction = walk.directions[leg] & 7;
    gp_cell offset = (gp_cell)mover->grid->offsets[direction];
    for (int steps = walk.steps[leg]; steps > 0; steps--) {
      if (!(mover->moves[cell] & gp_move_bit(direction))) return false;
      cell += offset;
      if (!even && (mover->ground[cell] != mover->cheapest || gp_toll(mover, cell))) return false;
    }
  }
  return true;
}

bool gp_path_line(gp_path *path, gp_memory *memory, const gp_mover *mover, gp_point from,
                  gp_point to) {
  if (!gp_path_begin(path, memory, from, 3)) return false;
  int heading = GP_NO_DIRECTION;
  walk_to(path, mover, from, to, &heading);
  gp_point gap = {abs(to.x - from.x), abs(to.y - from.y)};
  path->cost = gp_open_cost(mover->prices[mover->cheapest], gap);
  return true;
}

static uint32_t corner_at_or_after(const gp_path *path, uint32_t index) {
  uint32_t low = 0, high = path->corners.count - 1;
  while (low < high) {
    uint32_t middle = (low + high) / 2;
    if (path->corners.items[middle].index < index) low = middle + 1;
    else high = middle;
  }
  return low;
}

gp_point gp_path_at(const gp_path *path, uint32_t index, uint32_t *corner) {
  const gp_corner *corners = path->corners.items;
  if (corners[*corner].index + 1U == index) ++*corner;
  else if (corners[*corner].index < index || (*corner && corners[*corner - 1].index >= index))
    *corner = corner_at_or_after(path, index);
  gp_corner ahead = corners[*corner];
  int short_of = (int)(ahead.index - index);
  if (short_of == 0) return gp_corner_point(ahead);
  gp_corner behind = corners[*corner - 1];
  return (gp_point){ahead.x - short_of * gp_sign(ahead.x - behind.x),
                    ahead.y - short_of * gp_sign(ahead.y - behind.y)};
}

bool gp_path_cells(const gp_path *path, const gp_grid *grid, gp_memory *memory, gp_cells *cells) {
  uint32_t length = gp_path_length(path), corner = 0;
  if (!GP_RESERVE(memory, *cells, (size_t)cells->count + length)) return false;
  for (uint32_t index = 0; index < length; index++) {
    gp_point at = gp_path_at(path, index, &corner);
    cells->items[cells->count++] = gp_cell_at(grid, at.x, at.y);
  }
  return true;
}
