// The readers of text maps, through Lua. Any error must be one of their own.
#include <gridpath.h>
#include <lauxlib.h>
#include <lualib.h>
#include <stdint.h>
#include <stdlib.h>

static const char script[] =
    "local gridpath = require 'gridpath'\n"
    "local odd = { legend = { [' '] = 'floor', ['\\226\\150\\136'] = 'wall' }, flip_y = true }\n"
    "local function try(read, text, options)\n"
    "  local ok, grid = pcall(read, text, options)\n"
    "  assert(ok or not grid:find('^gridpath/'), grid)\n"
    "  if ok then grid:find_path(1, 1, grid:size()) grid:close() end\n"
    "end\n"
    "return function(text)\n"
    "  try(gridpath.from_movingai, text)\n"
    "  try(gridpath.from_text, text, { marks = 'A\\195\\169' })\n"
    "  try(gridpath.from_text, text, odd)\n"
    "end";

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t length) {
  static lua_State *L;
  if (!L) {
    L = luaL_newstate();
    luaL_openlibs(L);
    gridpath_preload(L);
    if (luaL_dostring(L, script)) abort();
  }
  lua_pushvalue(L, 1);
  lua_pushlstring(L, (const char *)data, length);
  lua_call(L, 1, 0);
  return 0;
}
