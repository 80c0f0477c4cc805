#include "binding/teams.h"

// Pushes the world's `teams` and `team_names`.
static gp_teams *push_tables(lua_State *L, int world_index) {
  gp_teams *teams = gp_world_teams(gpl_world_body(L, lua_touserdata(L, world_index))->core);
  gpl_get_own(L, world_index, "teams");
  gpl_get_own(L, world_index, "team_names");
  return teams;
}

static lua_Integer number_of(lua_State *L, int numbers, int name) {
  lua_pushvalue(L, name);
  lua_rawget(L, numbers);
  lua_Integer number = lua_tointeger(L, -1);
  lua_pop(L, 1);
  return number;
}

// The name may have been given another number since.
static void forget(lua_State *L, int numbers, lua_Integer number) {
  int top = lua_gettop(L);
  if (lua_rawgeti(L, numbers + 1, number) != LUA_TNIL) {
    lua_pushnil(L);
    lua_rawseti(L, numbers + 1, number);
    lua_pushnil(L);
    if (number_of(L, numbers, top + 1) == number) lua_rawset(L, numbers);
  }
  lua_settop(L, top);
}

uint32_t gpl_team_number(lua_State *L, int index, int world_index, uint32_t *taken) {
  if (!lua_toboolean(L, index)) return 0;
  if (!lua_rawequal(L, index, index)) gpl_fail(L, "team must be a name such as \"orcs\", not NaN");
  int numbers = lua_gettop(L) + 1;
  gp_teams *teams = push_tables(L, world_index);
  uint32_t number = (uint32_t)number_of(L, numbers, index);
  if (!number || (number > *taken && !gp_team_is_used(teams, number))) {
    number = *taken = gp_teams_next_free(teams, *taken);
    forget(L, numbers, number);
    teams->has_freed = true; // in case it is not used after all
    lua_pushvalue(L, index);
    lua_rawseti(L, numbers + 1, number);
    lua_pushvalue(L, index);
    lua_pushinteger(L, number);
    lua_rawset(L, numbers);
  }
  lua_settop(L, numbers - 1);
  return number;
}

void gpl_forget_teams(lua_State *L, int world_index) {
  int numbers = lua_gettop(L) + 1;
  gp_teams *teams = push_tables(L, world_index);
  for (lua_pushnil(L); teams->has_freed && lua_next(L, numbers + 1); lua_pop(L, 1))
    if (!gp_team_is_used(teams, (uint32_t)lua_tointeger(L, -2)))
      forget(L, numbers, lua_tointeger(L, -2));
  teams->has_freed = false;
  lua_settop(L, numbers - 1);
}
