// The names of teams. The core says which numbers are in use, and the name of any other is stale.
#pragma once

#include "binding/world.h"

// The number of the team that is named at an index, in the world at another; 0 for nil or false. A
// new team gets the lowest free number above `*taken`, which starts at 0 in each call from Lua.
// Give the numbers to the core before any Lua code can run.
uint32_t gpl_team_number(lua_State *L, int index, int world_index, uint32_t *taken);

// Drops the stale names. It allocates nothing.
void gpl_forget_teams(lua_State *L, int world_index);
