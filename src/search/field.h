// The cost to the nearest goal from everywhere. It floods only as far as it has been asked
// about, and mends what an edit has changed.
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
  uint64_t seen; // the grid's version, or 0 if it must start again
  uint64_t work; // of the flood since it started
  gp_cells scratch[2];
} gp_field;

// Call gp_field_free even if this fails.
bool gp_field_init(gp_field *field, gp_map *map, gp_profile *profile, gp_cost max_cost);
void gp_field_free(gp_field *field);
bool gp_field_set_goals(gp_field *field, gp_areas goals);

gp_status gp_field_cost(gp_field *field, gp_cell cell, gp_cost *cost);

// After GP_OK for a cell, the next on its way. 0 on a goal.
gp_cell gp_field_step(const gp_field *field, gp_cell cell);

#endif
