// Keeps discs off the cells that they can't enter.
#ifndef GP_WALLS_H
#define GP_WALLS_H

#include "base/vector.h"
#include "grid/mover.h"

// Whether a disc there overlaps no such cell. It reads the grid, and needs no tables.
bool gp_disc_fits(const gp_mover *mover, gp_position centre, float radius);

// Moves a disc out of such cells, by no more than about its radius. False if that leaves it in one.
bool gp_push_off_walls(const gp_mover *mover, gp_position *centre, float radius);

// The same for a small disc in or just beyond an open cell, which has those legal moves.
gp_position gp_keep_in_cell(gp_point cell, unsigned moves, gp_position centre, float radius);

gp_position gp_slide_slowly(const gp_mover *point, gp_cell cell, gp_position from, gp_position to,
                            float radius);

// Where a short move ends that slides along walls. `cell` is under its start.
GP_INLINE gp_position gp_slide(const gp_mover *point, gp_cell cell, gp_position from,
                               gp_position to, float radius) {
  if ((point->moves[cell] == GP_ALL_MOVES) & (radius <= 0.5F)) return to;
  return gp_slide_slowly(point, cell, from, to, radius);
}

#endif
