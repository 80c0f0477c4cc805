// Lets tune.lua change the steering's constants, in a core that is built with GP_TUNABLE.
#include <lauxlib.h>

#include "agents/movement/free/tuning.h"

gp_constants gp_tuning = {
#define GP_CONSTANT(name, value) value,
#include "agents/movement/free/tuning.def"
#undef GP_CONSTANT
};

static const struct {
  const char *name;
  float *value;
} constants[] = {
#define GP_CONSTANT(name, value) {#name, &gp_tuning.name},
#include "agents/movement/free/tuning.def"
    {NULL, NULL}};

// tune(values) sets those that the table has, and adds the others to it.
static int tune(lua_State *L) {
  for (int i = 0; constants[i].name; i++) {
    lua_getfield(L, 1, constants[i].name);
    *constants[i].value = (float)luaL_optnumber(L, -1, *constants[i].value);
    lua_pushnumber(L, *constants[i].value);
    lua_setfield(L, 1, constants[i].name);
    lua_settop(L, 1);
  }
  return 1;
}

__attribute__((visibility("default"))) int luaopen_gridpath_tuning(lua_State *L) {
  lua_pushcfunction(L, tune);
  return 1;
}
