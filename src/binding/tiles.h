// The part of reading Tiled's layers that is too slow in Lua.
#pragma once

#include "binding/compat.h"

extern const luaL_Reg gpl_tile_functions[];
