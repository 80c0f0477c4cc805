// What a forward search keeps for each cell.
#pragma once

#include "grid/grid.h"

typedef struct gp_node {
  gp_cost cost;
  gp_cell parent;
  uint32_t state; // the stamp of the search that last touched it, above flags and a direction
} gp_node;

enum { GP_NODE_DIRECTION = 15, GP_NODE_CLOSED = 16, GP_NODE_GOAL = 32, GP_NODE_STAMP = 64 };
