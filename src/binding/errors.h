// Errors that name the argument, the value and the fix.
#pragma once

#include "binding/object.h"

// Raises an error at the line that called into gridpath. The format is lua_pushfstring's.
_Noreturn void gpl_fail(lua_State *L, const char *format, ...);
_Noreturn void gpl_out_of_memory(lua_State *L);

// These push a string for a message, and return it.
const char *gpl_describe(lua_State *L, int index);
const char *gpl_list_names(lua_State *L, const char *const *names);

_Noreturn void gpl_wrong_type(lua_State *L, int index, gpl_type type, const char *name);

// `name` is NULL for a method's own object.
GP_INLINE void *gpl_check(lua_State *L, int index, gpl_type type, const char *name) {
  void *object = gpl_test(L, index, type);
  if (!object) gpl_wrong_type(L, index, type, name);
  return object;
}

// Returns `nil, reason` from a function.
int gpl_refuse(lua_State *L, const char *reason);

extern const luaL_Reg gpl_error_functions[];
