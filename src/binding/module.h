// The one symbol that the module exports.
#ifndef GPL_MODULE_H
#define GPL_MODULE_H

#include "binding/compat.h"

#ifdef _WIN32
__declspec(dllexport)
#else
__attribute__((visibility("default")))
#endif
    int luaopen_gridpath_core(lua_State *L);

#endif
