// Finding agents by place.
#pragma once

#include "agents/store/store.h"

typedef struct gp_nearby {
  double distance_squared;
  gp_id id;
} gp_nearby;

typedef GP_LIST(gp_nearby) gp_nearby_list;

// Lists the agents with a cell within the radius of a place, nearest first.
bool gp_agents_near(const gp_store *store, double x, double y, double radius,
                    gp_nearby_list *found);
