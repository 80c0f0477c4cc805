// The questions that a grid answers.
#ifndef GPL_QUERIES_H
#define GPL_QUERIES_H

#include "binding/grid.h"

// A bound on cost as the core counts it, with room for the rounding in a reported cost.
gp_cost gpl_max_cost(lua_State *L, int index);

extern const luaL_Reg gpl_query_methods[];
extern const luaL_Reg gpl_field_grid_methods[], gpl_field_methods[], gpl_field_metamethods[];

#endif
