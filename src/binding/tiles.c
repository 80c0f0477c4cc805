// The part of reading Tiled's layers that is too slow in Lua.
#include "binding/grid.h"
#include "binding/tile_data.h"

// unpack_tiles(text, compressed, count) gives a list of tile ids, or nil and what is wrong.
static int unpack_tiles(lua_State *L) {
  enum { BEST_COMPRESSION = 1032 }; // of deflate
  size_t length;
  const char *text = luaL_checklstring(L, 1, &length);
  size_t count = (size_t)gpl_integer(L, 3, "a layer's size", 1, GP_MAX_CELLS);
  if (count * 4 / BEST_COMPRESSION > length)
    return gpl_refuse(L, "is cut short, or far too short for the layer");
  uint8_t *bytes = lua_newuserdata(L, count * 4 + length);
  const char *fault =
      gpl_unpack_tiles(text, length, lua_toboolean(L, 2), bytes + count * 4, bytes, count * 4);
  if (fault) return gpl_refuse(L, fault);
  lua_createtable(L, (int)count, 0);
  for (size_t i = 1; i <= count; i++, bytes += 4) {
    lua_pushinteger(L, bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (lua_Integer)bytes[3] << 24);
    lua_rawseti(L, -2, (lua_Integer)i);
  }
  return 1;
}

const luaL_Reg gpl_tile_functions[] = {{"unpack_tiles", unpack_tiles}, {NULL, NULL}};
