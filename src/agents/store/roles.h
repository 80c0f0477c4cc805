// The kinds of reference that a saved field can hold. A numeric range cannot validate these.
#pragma once

#include "base/layout.h"

typedef enum gp_role {
  GP_IS_CELL = 1,
  GP_IS_CELL_OR_0,
  GP_IS_CELL_OR_BORDER,
  GP_IS_SLOT,
  GP_IS_ID // of an agent that is or was, or 0
} gp_role;

#define GP_REFERENCE(type, name, role) GP_DESCRIBED(type, name, role, (role) == GP_IS_CELL, 1e20)
