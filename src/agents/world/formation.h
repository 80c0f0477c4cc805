// Chooses a place for each agent of a group, round one point.
#pragma once

#include "agents/store/group.h"

typedef enum gp_formation { GP_CLUSTER, GP_KEEP, GP_LINE, GP_WEDGE } gp_formation;

typedef struct gp_recruit {
  gp_agent *agent;
  gp_point offset; // from the group's centre to where the formation wants it
  gp_cell place;
} gp_recruit;

// Fills in the places, and reorders the list. It must not be empty, nor hold an agent twice. False
// when memory runs out.
bool gp_form_up(gp_store *store, gp_recruit *recruits, uint32_t count, gp_point at,
                gp_formation formation);
