// A grid with its profiles, and the scratch that its queries share.
#pragma once

#include "search/path.h"
#include "search/zone.h"

typedef struct gp_map {
  gp_grid grid;
  gp_profiles profiles;
  gp_search *search; // NULL until the first query needs it
  gp_zone zone;
  gp_cells targets, cells;
  gp_handicaps handicaps; // of the targets
  uint8_t *stops;         // by cell; all 0 between queries, and NULL before the first that has any
  gp_path path;
} gp_map;

// To make a map, call gp_grid_init on the grid of a zeroed one, which must not move afterwards.
void gp_map_free(gp_map *map);

static inline gp_profile *gp_map_profile(gp_map *map, const gp_rules *rules) {
  return gp_profile_get(&map->profiles, &map->grid, rules);
}

// Begins a search on the shared scratch. NULL when memory runs out.
gp_search *gp_map_search(gp_map *map, const gp_profile *profile, gp_method method);

// Appends the cells of the path that a search found, with its start. It uses the map's `path` and
// `cells`. False when memory runs out.
bool gp_search_list(gp_map *map, const gp_search *search, gp_cells *cells);
