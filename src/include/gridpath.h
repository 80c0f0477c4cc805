// For hosts that link gridpath statically.
#ifndef GRIDPATH_H
#define GRIDPATH_H

#ifdef __cplusplus
extern "C" {
#endif

struct lua_State;

// Lets `require "gridpath"` work in this state, with no files beside the program.
// Call it after opening the standard libraries.
void gridpath_preload(struct lua_State *L);

#ifdef __cplusplus
}
#endif

#endif
