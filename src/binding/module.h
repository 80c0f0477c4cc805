// The one symbol that the module exports.
#pragma once

#include "binding/compat.h"

#ifdef _WIN32
__declspec(dllexport)
#else
__attribute__((visibility("default")))
#endif
    int luaopen_gridpath_core(lua_State *L);
