#include "binding/arguments.h"

#include <string.h>

#include "base/random.h"

static _Noreturn void wrong_number(lua_State *L, int index, const char *name, const char *kind,
                                   double low, double high) {
  char range[80] = "";
  if (high < GPL_ANY) (void)snprintf(range, sizeof range, " from %.14g to %.14g", low, high);
  else if (low > -GPL_ANY) (void)snprintf(range, sizeof range, " of at least %.14g", low);
  gpl_fail(L, "%s must be a %s number%s, not %s", name, kind, range, gpl_describe(L, index));
}

static double number_or_nan(lua_State *L, int index) {
  return lua_type(L, index) == LUA_TNUMBER ? lua_tonumber(L, index) : (double)NAN;
}

double gpl_number(lua_State *L, int index, const char *name, double low, double high) {
  double value = number_or_nan(L, index);
  if (!(value >= low && value <= high)) wrong_number(L, index, name, "finite", low, high);
  return value;
}

int64_t gpl_integer(lua_State *L, int index, const char *name, double low, double high) {
  double value = number_or_nan(L, index);
  if (!(value >= low && value <= high) || value != floor(value))
    wrong_number(L, index, name, "whole", low, high);
  return (int64_t)GP_MAX(GP_MIN(value, GPL_FAR), -GPL_FAR);
}

int64_t gpl_odd_coordinate(lua_State *L, int index, const char *name) {
  double value = number_or_nan(L, index);
  if (fabs(value) <= GPL_ANY && value == floor(value)) return (int64_t)copysign(GPL_FAR, value);
  bool number = lua_type(L, index) == LUA_TNUMBER;
  gpl_fail(L, "%s must be a whole number of cells, not %s%s", name, gpl_describe(L, index),
           number ? "; grid:to_cell turns a position into a cell" : "");
}

bool gpl_boolean(lua_State *L, int index, const char *name) {
  if (!lua_isboolean(L, index))
    gpl_fail(L, "%s must be true or false, not %s", name, gpl_describe(L, index));
  return lua_toboolean(L, index);
}

static int find_name(lua_State *L, int index, const char *const *names) {
  if (lua_type(L, index) != LUA_TSTRING) return -1;
  size_t length;
  const char *text = lua_tolstring(L, index, &length);
  for (int i = 0; names[i]; i++)
    if (text[0] == names[i][0] && !strcmp(text, names[i]) && strlen(text) == length) return i;
  return -1;
}

int gpl_choice(lua_State *L, int index, const char *name, const char *const *choices) {
  int choice = find_name(L, index, choices);
  if (choice >= 0) return choice;
  const char *value = gpl_describe(L, index);
  gpl_fail(L, "%s must be %s, not %s", name, gpl_list_names(L, choices), value);
}

gpl_pair_names gpl_push_pair(lua_State *L, int index, const char *name) {
  index = lua_absindex(L, index);
  luaL_checkstack(L, 4, NULL);
  if (!lua_istable(L, index))
    gpl_fail(L, "%s must be a point such as { x = 3, y = 4 } or { 3, 4 }, not %s", name,
             gpl_describe(L, index));
  if (lua_getfield(L, index, "x") != LUA_TNIL) {
    (void)lua_getfield(L, index, "y");
  } else {
    lua_pop(L, 1);
    (void)lua_rawgeti(L, index, 1);
    (void)lua_rawgeti(L, index, 2);
  }
  gpl_pair_names names = {"the x of ", "the y of "};
  strncat(names.x, name, 32);
  strncat(names.y, name, 32);
  return names;
}

gpl_place gpl_point(lua_State *L, int index, const char *name) {
  gpl_pair_names names = gpl_push_pair(L, index, name);
  gpl_place place;
  place.x = gpl_coordinate(L, -2, names.x);
  place.y = gpl_coordinate(L, -1, names.y);
  lua_pop(L, 2);
  return place;
}

bool gpl_options(lua_State *L, int index, const char *const *names) {
  if (lua_isnoneornil(L, index)) return false;
  if (!lua_istable(L, index))
    gpl_fail(L, "options must be a table, not %s", gpl_describe(L, index));
  for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
    if (find_name(L, -2, names) >= 0) continue;
    const char *key = gpl_describe(L, -2);
    gpl_fail(L, "there is no option %s; use %s", key, gpl_list_names(L, names));
  }
  return true;
}

bool gpl_option(lua_State *L, int index, const char *name) {
  if (!lua_istable(L, index)) return false;
  luaL_checkstack(L, LUA_MINSTACK / 2, NULL);
  if (lua_getfield(L, index, name) != LUA_TNIL) return true;
  lua_pop(L, 1);
  return false;
}

double gpl_number_option(lua_State *L, int index, const char *name, double absent, double low,
                         double high) {
  return gpl_option(L, index, name) ? gpl_number(L, -1, name, low, high) : absent;
}

int64_t gpl_integer_option(lua_State *L, int index, const char *name, int64_t absent, double low,
                           double high) {
  return gpl_option(L, index, name) ? gpl_integer(L, -1, name, low, high) : absent;
}

bool gpl_boolean_option(lua_State *L, int index, const char *name, bool absent) {
  return gpl_option(L, index, name) ? gpl_boolean(L, -1, name) : absent;
}

int gpl_choice_option(lua_State *L, int index, const char *name, int absent,
                      const char *const *choices) {
  return gpl_option(L, index, name) ? gpl_choice(L, -1, name, choices) : absent;
}

// The seed is the double's bit pattern, so it is the same in every Lua.
uint64_t gpl_seed_option(lua_State *L, int index) {
  if (!gpl_option(L, index, "seed")) return 0;
  gpl_integer(L, -1, "seed", -GPL_ANY, GPL_ANY);
  return gp_bits_of_real(lua_tonumber(L, -1));
}

void gpl_push_number(lua_State *L, double value) {
  if (fabs(value) <= INT32_MAX && value == floor(value)) lua_pushinteger(L, (lua_Integer)value);
  else lua_pushnumber(L, value);
}

// check_options(options, names), for the Lua layer.
static int check_options(lua_State *L) {
  const char *names[32] = {NULL};
  luaL_checktype(L, 2, LUA_TTABLE);
  luaL_checkstack(L, GP_COUNT(names) + LUA_MINSTACK, NULL);
  for (int i = 0; i < (int)GP_COUNT(names) - 1 && lua_rawgeti(L, 2, i + 1) == LUA_TSTRING; i++)
    names[i] = lua_tostring(L, -1);
  luaL_argcheck(L, names[0], 2, "no names");
  gpl_options(L, 1, names);
  return 0;
}

// check_number(value, name, low, high, whole)
static int check_number(lua_State *L) {
  const char *name = luaL_checkstring(L, 2);
  double low = luaL_optnumber(L, 3, -GPL_ANY), high = luaL_optnumber(L, 4, GPL_ANY);
  if (lua_toboolean(L, 5)) gpl_push_number(L, (double)gpl_integer(L, 1, name, low, high));
  else gpl_push_number(L, gpl_number(L, 1, name, low, high));
  return 1;
}

// check_point(value, name) gives x, y.
static int check_point(lua_State *L) {
  gpl_place place = gpl_point(L, 1, luaL_checkstring(L, 2));
  gpl_push_number(L, (double)place.x);
  gpl_push_number(L, (double)place.y);
  return 2;
}

const luaL_Reg gpl_argument_functions[] = {{"check_options", check_options},
                                           {"check_number", check_number},
                                           {"check_point", check_point},
                                           {NULL, NULL}};
