// Looking along an agent's way, whether that is a route or a flow. None of it changes anything.
#pragma once

#include "agents/navigation/flow.h"

enum { GP_LONGEST_WAY = 32 };

typedef struct gp_way {
  gp_cell cells[GP_LONGEST_WAY];
  uint32_t count;
} gp_way;

// Its next cells, beginning with `next`, and up to `most`. `flow` is NULL for a route.
void gp_way_ahead(const gp_trip *trip, const gp_flow *flow, gp_cell next, uint32_t most,
                  gp_way *way);

// Cuts the way off before its first link.
void gp_way_end_at_link(const gp_mover *mover, gp_cell from, gp_way *way);

// Appends up to `most` of the cells that any agent means to walk. False when memory runs out.
bool gp_way_list(gp_navigators *navigators, const gp_flows *flows, gp_agent *agent, uint32_t most,
                 gp_cells *cells);

// How much a step in that direction would add to the cost of its way. GP_NO_COST if the step does
// not lead toward the goal.
gp_cost gp_way_regret(const gp_trip *trip, const gp_flow *flow, int direction);
