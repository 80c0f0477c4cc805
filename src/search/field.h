// The cost to the nearest goal from everywhere. It floods only as far as it has been asked
// about, and starts again after an edit.
#ifndef GP_FIELD_H
#define GP_FIELD_H

#include "search/flood.h"
#include "search/query.h"

typedef struct gp_field {
  gp_map *map;
  gp_profile *profile;
  gp_cost max_cost;
  GP_LIST(gp_rect) goals;
  gp_scent scent;
  gp_flood flood;
  uint64_t seen;
} gp_field;

// Call gp_field_free even if this fails.
bool gp_field_init(gp_field *field, gp_map *map, gp_profile *profile, gp_cost max_cost);
void gp_field_free(gp_field *field);
bool gp_field_set_goals(gp_field *field, gp_areas goals);

// After GP_OK, gp_scent_next gives the step to take from the cell.
gp_status gp_field_cost(gp_field *field, gp_cell cell, gp_cost *cost);

#endif
