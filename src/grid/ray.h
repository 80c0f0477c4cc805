// Sweeps a point or a disc along a line, to the first cell that stops it. A position is a cell's
// centre where it is whole. Everything beyond the grid stops it too.
#ifndef GP_RAY_H
#define GP_RAY_H

#include "grid/grid.h"

#define GP_MAX_RADIUS 32

typedef struct gp_ray {
  gp_position from, to;
  double radius;
  const uint8_t *ranks; // by terrain, the border's too: 0 for those that stop it
  uint8_t dearest;      // higher ranks stop it as well, unless this is 0
  bool is_leaving;      // it may start in a cell, and in touch with others if it gets no deeper
} gp_ray;

typedef struct gp_hit {
  double share; // of the way, at which it stops
  gp_point cell;
} gp_hit;

// Fills `ranks` so that opaque cells stop a ray, and returns it.
static inline const uint8_t *gp_ranks_for_sight(const gp_grid *grid,
                                                uint8_t ranks[GP_MAX_TERRAINS + 1]) {
  for (int terrain = 0; terrain <= grid->terrain_count; terrain++)
    ranks[terrain] = terrain != GP_BORDER && !grid->terrains[terrain].opaque;
  return ranks;
}

// False if the way is clear. A disc that only brushes a cell is not stopped, but a point is, so
// that none slips between two.
bool gp_raycast(const gp_grid *grid, const gp_ray *ray, gp_hit *hit);

// The same where it does not matter what stops it, which is quicker.
bool gp_ray_is_clear(const gp_grid *grid, const gp_ray *ray);

#endif
