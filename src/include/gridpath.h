// For hosts that link gridpath statically.
#ifndef GRIDPATH_H
#define GRIDPATH_H

#ifdef __cplusplus
extern "C" {
#endif

struct lua_State;

// Put this in package.preload as "gridpath.core".
int luaopen_gridpath_core(struct lua_State *L);

#ifdef __cplusplus
}
#endif

#endif
