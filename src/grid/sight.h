// Line of sight and field of view, by symmetric shadowcasting. A clear cell is seen when its
// centre is lit, and an opaque one when any of it is. Walls that touch at a corner seal the gap.
#pragma once

#include "grid/grid.h"

bool gp_sees(const gp_grid *grid, gp_point a, gp_point b);

// Replaces `seen` with the cells within the radius for which gp_sees holds, each once.
bool gp_visible(const gp_grid *grid, gp_point eye, double radius, gp_cells *seen);
