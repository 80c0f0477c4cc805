// The questions that a grid answers.
#pragma once

#include "binding/grid.h"

// A bound on cost as the core counts it, with room for the rounding in a reported cost.
gp_cost gpl_max_cost(lua_State *L, int index);

// An iterator over cells: make room for it as for gpl_make_room, then push it. The costs are those
// of the map's search.
bool gpl_make_listing(lua_State *L, gpl_room *room, const gp_cells *cells);
int gpl_push_listing(lua_State *L, void *block, const gpl_grid *grid, const gp_cells *cells,
                     bool has_costs);

extern const luaL_Reg gpl_query_methods[], gpl_field_grid_methods[], gpl_field_methods[];
