// A game in C that embeds Lua, links gridpath statically, and ticks a script at a fixed step.
#include <gridpath.h>
#include <lauxlib.h>
#include <lualib.h>
#include <stdio.h>

enum { STEPS_PER_SECOND = 60, SECONDS = 5 };

// Runs under lua_pcall, so that any error reaches main.
static int play(lua_State *L) {
  const char *script = lua_tostring(L, 1);
  luaL_openlibs(L);
  gridpath_preload(L);
  if (luaL_dofile(L, script)) return lua_error(L);
  int update = lua_gettop(L);
  for (int step = 1; step <= SECONDS * STEPS_PER_SECOND; step++) {
    double seconds = (double)step / STEPS_PER_SECOND, player_x = 1.5, player_y = 1.5 + seconds / 3;
    lua_pushvalue(L, update);
    lua_pushnumber(L, 1.0 / STEPS_PER_SECOND);
    lua_pushnumber(L, player_x);
    lua_pushnumber(L, player_y);
    lua_call(L, 3, 3);
    if (step % STEPS_PER_SECOND == 0)
      printf("%.0f s: player at %.1f, %.1f; orc at %.1f, %.1f; blows: %d\n", seconds, player_x,
             player_y, lua_tonumber(L, -3), lua_tonumber(L, -2), (int)lua_tointeger(L, -1));
    lua_settop(L, update);
  }
  return 0;
}

int main(int argc, char **argv) {
  lua_State *L = luaL_newstate();
  if (!L) return 1;
  lua_pushcfunction(L, play);
  lua_pushstring(L, argc > 1 ? argv[1] : "examples/host/monster.lua");
  int failed = lua_pcall(L, 1, 0, 0);
  if (failed) (void)fprintf(stderr, "%s\n", lua_tostring(L, -1));
  lua_close(L);
  return failed;
}
