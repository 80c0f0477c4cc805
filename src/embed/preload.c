// The whole module inside a host's program: the core, and the text of each Lua file.
#include <gridpath.h>

#include "binding/module.h"

typedef struct script {
  const char *module, *chunk_name;
  const unsigned char *text;
  size_t length;
} script;

#include "scripts.inc" // written by embed.cmake

static int run_script(lua_State *L) {
  const script *file = &scripts[lua_tointeger(L, lua_upvalueindex(1))];
  if (luaL_loadbuffer(L, (const char *)file->text, file->length, file->chunk_name))
    return lua_error(L);
  lua_call(L, 0, 1);
  return 1;
}

void gridpath_preload(lua_State *L) {
  lua_getglobal(L, "package");
  (void)lua_getfield(L, -1, "preload");
  lua_pushcfunction(L, luaopen_gridpath_core);
  lua_setfield(L, -2, "gridpath.core");
  for (size_t i = 0; i < sizeof scripts / sizeof *scripts; i++) {
    lua_pushinteger(L, (lua_Integer)i);
    lua_pushcclosure(L, run_script, 1);
    lua_setfield(L, -2, scripts[i].module);
  }
  lua_pop(L, 2);
}
