// Seeded mazes.
#pragma once

#include "grid/grid.h"

typedef enum gp_maze_algorithm { GP_BACKTRACKER, GP_BINARY_TREE, GP_SIDEWINDER } gp_maze_algorithm;

// Turns a grid with odd sides of at least 3 into a maze. `loops` is the share of the remaining
// inner walls to open.
bool gp_maze(gp_grid *grid, gp_maze_algorithm algorithm, uint64_t seed, double loops);
