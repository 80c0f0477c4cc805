// What the benchmarks need from C: a fine clock, an empty method to compare with, and libtcod.
#include <lauxlib.h>
#include <libtcod/fov.h>
#include <libtcod/path.h>
#include <time.h>

typedef struct baseline {
  TCOD_map_t map;
  TCOD_path_t path;
  TCOD_dijkstra_t field;
} baseline;

static baseline *self(lua_State *L) { return luaL_checkudata(L, 1, "libtcod"); }
static int coordinate(lua_State *L, int index) { return (int)luaL_checkinteger(L, index) - 1; }

static int now(lua_State *L) {
  struct timespec time;
  (void)timespec_get(&time, TIME_UTC);
  lua_pushnumber(L, (double)(time.tv_sec % 1000000) + (double)time.tv_nsec * 1e-9);
  return 1;
}

static int empty(lua_State *L) {
  self(L);
  return 0;
}

static int find_path(lua_State *L) {
  lua_pushboolean(L, TCOD_path_compute(self(L)->path, coordinate(L, 2), coordinate(L, 3),
                                       coordinate(L, 4), coordinate(L, 5)));
  return 1;
}

static int field(lua_State *L) {
  TCOD_dijkstra_compute(self(L)->field, coordinate(L, 2), coordinate(L, 3));
  return 0;
}

static int collect(lua_State *L) {
  TCOD_dijkstra_delete(self(L)->field);
  TCOD_path_delete(self(L)->path);
  TCOD_map_delete(self(L)->map);
  return 0;
}

// libtcod(width, height, cells), where the cells are text in which "." is open.
static int libtcod(lua_State *L) {
  const float diagonal_cost = 1.41421356F;
  int width = (int)luaL_checkinteger(L, 1), height = (int)luaL_checkinteger(L, 2);
  const char *cells = luaL_checkstring(L, 3);
  baseline *made = lua_newuserdata(L, sizeof *made);
  made->map = TCOD_map_new(width, height);
  for (int i = 0; i < width * height; i++)
    TCOD_map_set_properties(made->map, i % width, i / width, true, cells[i] == '.');
  made->path = TCOD_path_new_using_map(made->map, diagonal_cost);
  made->field = TCOD_dijkstra_new(made->map, diagonal_cost);
  luaL_setmetatable(L, "libtcod");
  return 1;
}

__attribute__((visibility("default"))) int luaopen_bench_helper(lua_State *L) {
  static const luaL_Reg methods[] = {{"empty", empty},
                                     {"find_path", find_path},
                                     {"field", field},
                                     {"__gc", collect},
                                     {NULL, NULL}};
  static const luaL_Reg functions[] = {{"now", now}, {"libtcod", libtcod}, {NULL, NULL}};
  luaL_newmetatable(L, "libtcod");
  luaL_setfuncs(L, methods, 0);
  lua_pushvalue(L, -1);
  lua_setfield(L, -2, "__index");
  luaL_newlib(L, functions);
  return 1;
}
