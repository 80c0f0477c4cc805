// Straightens a path into lines at any angle.
#pragma once

#include "search/path.h"

// Replaces `points` with some of the path's cells, the first and last among them. Where it
// leaves the path's own steps, a disc of that radius touches no wall and no dearer ground.
bool gp_smooth(const gp_path *path, const gp_mover *mover, double radius, gp_cells *points);
