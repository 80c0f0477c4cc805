#include "search/line.h"

#include <string.h>

GP_INLINE bool may_take(const gp_mover *mover, gp_cell cell, int direction, uint8_t dearest) {
  return gp_moves(mover, cell) & gp_move_bit(direction) &&
         mover->ground[gp_neighbour(mover->grid, cell, direction)] <= dearest;
}

gp_cost gp_line_walk(const gp_mover *mover, gp_cell from, gp_cell to, uint8_t dearest,
                     gp_cell *cells) {
  gp_mix left = gp_mix_of(mover, gp_point_of(mover->grid, from), gp_point_of(mover->grid, to));
  const int total = left.steps[0] + left.steps[1], seconds = left.steps[1];
  gp_cost cost = 0;
  for (int i = 0, error = 0; i < total; i++) {
    error += seconds;
    int which = left.steps[1] && (2 * error >= total || !left.steps[0]);
    if (!may_take(mover, from, left.directions[which], dearest)) {
      which = !which;
      if (!left.steps[which] || !may_take(mover, from, left.directions[which], dearest))
        return GP_NO_COST;
    }
    left.steps[which]--;
    error -= which * total;
    cells[i] = from = gp_neighbour(mover->grid, from, left.directions[which]);
    cost += gp_entry_cost(mover, from, left.directions[which]);
  }
  return cost;
}

// Whether the cells between two corners became a line.
static bool redraw(const gp_mover *mover, gp_cell *cells, uint32_t first, uint32_t last,
                   gp_cell *spare) {
  if (gp_open_steps(mover, gp_cell_gap(mover->grid, cells[first], cells[last])) !=
      (int)(last - first))
    return false;
  uint8_t cheapest = mover->dearest;
  for (uint32_t i = first + 1; i <= last && !gp_mover_is_even(mover); i++)
    cheapest = GP_MIN(cheapest, mover->ground[cells[i]]);
  if (gp_line_walk(mover, cells[first], cells[last], cheapest, spare) == GP_NO_COST) return false;
  memcpy(cells + first + 1, spare, (last - first) * sizeof *cells);
  return true;
}

void gp_line_straighten(const gp_path *path, const gp_mover *mover, gp_cell *cells,
                        gp_cell *spare) {
  enum { MOST_LEGS = 4 };
  const gp_corner *corners = path->corners.items;
  for (uint32_t from = 0, to; from + 2 < path->corners.count; from = to) {
    for (to = from + 1; to + 1 < path->corners.count && to - from < MOST_LEGS; to++)
      if (corners[to].by_link || corners[to + 1].by_link ||
          !redraw(mover, cells, corners[from].index, corners[to + 1].index, spare))
        break;
  }
}
