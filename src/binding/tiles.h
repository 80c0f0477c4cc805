// The part of reading Tiled's layers that is too slow in Lua.
#ifndef GPL_TILES_H
#define GPL_TILES_H

#include "binding/compat.h"

extern const luaL_Reg gpl_tile_functions[];

#endif
