// The playground's host. It runs stage.lua for the page, and stops a visitor's endless loop.
#include <gridpath.h>
#include <lauxlib.h>
#include <lualib.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

enum { STAGE = 1, INSTRUCTIONS_A_LOOK = 1000 };

static lua_State *lua;
static clock_t deadline;

// Past the deadline it looks at every instruction, so that no pcall can keep a loop going. It
// raises only in the visitor's own code, and leaves gridpath's to clean up.
static void watch(lua_State *L, lua_Debug *frame) {
  int is_late = clock() > deadline;
  lua_sethook(L, watch, LUA_MASKCOUNT, is_late ? 1 : INSTRUCTIONS_A_LOOK);
  if (!is_late || !lua_getinfo(L, "Sl", frame) || strcmp(frame->source, "=script") != 0) return;
  lua_pushfstring(L, "script:%d: this runs for too long; a loop needs an order in it",
                  frame->currentline);
  lua_error(L);
}

// Calls one of the stage's functions. The text that it gives lasts until the next call.
const char *playground_call(const char *name, const char *text, double x, double y) {
  deadline = clock() + CLOCKS_PER_SEC / 2;
  lua_settop(lua, STAGE);
  lua_getfield(lua, STAGE, name);
  lua_pushstring(lua, text);
  lua_pushnumber(lua, x);
  lua_pushnumber(lua, y);
  if (lua_pcall(lua, 3, 1, 0)) (void)fprintf(stderr, "%s\n", lua_tostring(lua, -1));
  return lua_tostring(lua, -1);
}

int main(void) {
  lua = luaL_newstate();
  if (!lua) return 1;
  luaL_openlibs(lua);
  gridpath_preload(lua);
  lua_sethook(lua, watch, LUA_MASKCOUNT, INSTRUCTIONS_A_LOOK); // coroutines inherit it
  int failed = luaL_dofile(lua, "stage.lua");
  if (failed) (void)fprintf(stderr, "%s\n", lua_tostring(lua, -1));
  return failed;
}
