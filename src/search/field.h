// The cost to the nearest goal from everywhere. It floods only as far as it has been asked
// about, and mends what an edit has changed.
#pragma once

#include "search/flood.h"
#include "search/query.h"

enum { GP_MOST_INVERSIONS = 4 };

typedef struct gp_source {
  gp_cell cell;
  gp_cost handicap;
} gp_source;

typedef struct gp_field {
  gp_map *map;
  gp_profile *profile;
  double max_distance;
  GP_LIST(gp_source) sources;
  double least_goal_cost; // which the handicaps leave out

  // To lead away from its goals, it multiplies all distances by minus a factor, and floods again.
  double factors[GP_MOST_INVERSIONS];
  int factor_count;

  gp_scent scent;
  gp_flood flood;
  double base;   // the distance for which a cost of 0 stands
  gp_seen seen;  // zeroed if it must start again
  uint64_t work; // of the flood since it started
  gp_cells scratch[2];
} gp_field;

// Call gp_field_free even if these fail. gp_field_init_away makes the field that leads away from
// `toward`, whose `factor_count` must be below GP_MOST_INVERSIONS.
bool gp_field_init(gp_field *field, gp_map *map, gp_profile *profile, double max_distance);
bool gp_field_init_away(gp_field *field, const gp_field *toward, double factor);
void gp_field_free(gp_field *field);

// A goal's cost is `least_cost` and its handicap.
bool gp_field_set_goals(gp_field *field, gp_goals goals, double least_cost);

gp_status gp_field_distance(gp_field *field, gp_cell cell, double *distance);

// The next cell of the path from `cell`, or 0 at its end. gp_field_distance must have returned
// GP_OK for the cell.
gp_cell gp_field_step(const gp_field *field, gp_cell cell);
