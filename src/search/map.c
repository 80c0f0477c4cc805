#include "search/map.h"

#include "search/prepare/prepare.h"

void gp_map_free(gp_map *map) {
  gp_memory *memory = map->grid.memory;
  if (map->search) gp_search_free(map->search);
  gp_free(memory, map->search);
  gp_zone_free(&map->zone, memory);
  gp_free(memory, map->targets.items);
  gp_free(memory, map->cells.items);
  gp_free(memory, map->handicaps.items);
  gp_free(memory, map->stops);
  gp_free(memory, map->path.corners.items);
  while (map->profiles.prepared) gp_unprepare(map->profiles.prepared);
  gp_profiles_free(&map->profiles, memory);
  gp_layers_free(&map->grid);
  gp_grid_free(&map->grid);
}

gp_search *gp_map_search(gp_map *map, const gp_profile *profile, gp_method method) {
  if (!map->search) map->search = gp_alloc(map->grid.memory, 1, sizeof *map->search);
  if (!map->search || !gp_search_begin(map->search, profile, method)) return NULL;
  return map->search;
}

bool gp_search_list(gp_map *map, const gp_search *search, gp_cells *cells) {
  return gp_path_trace(&map->path, map->grid.memory, search, &map->cells) &&
         gp_path_cells(&map->path, &map->grid, map->grid.memory, cells);
}
