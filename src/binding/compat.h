// The differences between Lua 5.3, 5.4, 5.5 and LuaJIT.
#pragma once

#include <lauxlib.h>
#include <lua.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#if LUA_VERSION_NUM == 502 || (LUA_VERSION_NUM == 501 && !defined(luaL_newlib))
#error "gridpath needs the headers of Lua 5.3, 5.4, 5.5 or LuaJIT 2.1"
#elif LUA_VERSION_NUM == 501
#define luaL_checkversion(L) ((void)(L)) // a LuaJIT build fails to link in other Luas
#define lua_rawlen lua_objlen
#define lua_getuservalue lua_getfenv
#define lua_setuservalue lua_setfenv
#define lua_absindex(L, index) ((index) < 0 ? lua_gettop(L) + (index) + 1 : (index))
#define lua_getfield(L, index, name) (lua_getfield(L, index, name), lua_type(L, -1))
#define lua_rawgeti(L, index, key) (lua_rawgeti(L, index, (int)(key)), lua_type(L, -1))
#define lua_rawseti(L, index, key) lua_rawseti(L, index, (int)(key))
#define lua_rawget(L, index) (lua_rawget(L, index), lua_type(L, -1))

// LuaJIT has only doubles. Whole ones up to 2^53 count as integers, except -0.
static inline int lua_isinteger(lua_State *L, int index) {
  double value = lua_tonumber(L, index);
  return fabs(value) <= 0x1p53 && value == floor(value) && (value != 0 || copysign(1, value) > 0);
}
#endif

// False, with nothing pushed, if this Lua's numbers can't hold it.
static inline bool gpl_push_exact_integer(lua_State *L, int64_t value) {
  bool fits = LUA_VERSION_NUM > 501 || ((double)value < 0x1p63 && (int64_t)(double)value == value);
  if (fits) lua_pushinteger(L, (lua_Integer)value);
  return fits;
}
