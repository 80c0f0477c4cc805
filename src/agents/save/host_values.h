// What a save of format 1 has only among the host's values.
#pragma once

#include "agents/store/traits.h"

typedef struct gp_format_1 {
  const gp_settings *(*settings_of)(const void *context, gp_id id); // NULL for an unknown agent
  const void *context;
  uint32_t team_count;
} gp_format_1;
