// Paths as Lua objects. Each is one userdata, with nothing to finalise.
#pragma once

#include "binding/grid.h"

// It shares the own table of its profile or its grid, which keeps them alive for `smooth`.
typedef struct gpl_path {
  gp_path path; // whose corners are those below
  gpl_grid *grid;
  const gpl_handle *profile;
  uint64_t expanded;
  uint32_t cursor;
  bool partial;
  gp_corner corners[];
} gpl_path;

extern const luaL_Reg gpl_path_methods[];
