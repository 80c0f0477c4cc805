// Sweeps a point or a disc along a line, to the first cell that stops it. A position is a cell's
// centre where it is whole. Everything beyond the grid stops it too.
#ifndef GP_RAY_H
#define GP_RAY_H

#include "grid/grid.h"

#define GP_MAX_RADIUS 32

typedef struct gp_ray {
  double from[2], to[2], radius;
  const uint8_t *passes; // by terrain: not 0 for those that let it through
} gp_ray;

typedef struct gp_hit {
  double share; // of the way, at which it stops
  gp_point cell;
} gp_hit;

// False if the way is clear. A disc that only brushes a cell is not stopped, but a point is, so
// that none slips between two.
bool gp_raycast(const gp_grid *grid, const gp_ray *ray, gp_hit *hit);

#endif
