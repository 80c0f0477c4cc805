#include "agents/navigation/flank.h"

#include <string.h>

enum { NEAREST = 3, FARTHEST = 96, SIDE = GP_FLANK_MAP_SIDE };

bool gp_should_flank(const gp_trip *trip) {
  if (!trip->own->goal.flanks) return false;
  int gap = gp_trip_gap(trip, gp_body_of(trip->agent));
  return gap >= trip->own->goal.steps + NEAREST && gap <= FARTHEST;
}

// False outside the map, and on its rim.
static bool locate(const gp_flank_map *map, const gp_grid *grid, gp_cell cell, gp_point *block) {
  gp_point at = gp_point_of(grid, cell);
  *block = (gp_point){(at.x - map->origin.x) / map->block, (at.y - map->origin.y) / map->block};
  return gp_rect_has((gp_rect){1, 1, SIDE - 2, SIDE - 2}, *block);
}

static void add_route(gp_flank_map *map, const gp_grid *grid, const gp_cells *route) {
  bool near[SIDE][SIDE] = {0};
  for (uint32_t i = 0; i < route->count; i++) {
    gp_point block;
    if (!locate(map, grid, route->items[i], &block)) continue;
    for (int y = block.y - 1; y <= block.y + 1; y++) {
      for (int x = block.x - 1; x <= block.x + 1; x++) {
        map->routes[y][x] += !near[y][x];
        near[y][x] = true;
      }
    }
  }
}

void gp_flank_survey(gp_flankers *flankers, const gp_trip *trip, gp_flank_map *map) {
  const gp_agent *agent = trip->agent;
  gp_point at = gp_corner_of(agent);
  map->block = 1 + gp_trip_gap(trip, gp_body_of(agent)) / 16;
  map->origin = (gp_point){(at.x + trip->aim_body.x0 - SIDE * map->block) / 2,
                           (at.y + trip->aim_body.y0 - SIDE * map->block) / 2};
  memset(map->routes, 0, sizeof map->routes);
  bool is_listed = false;
  for (int i = 0; i < GP_FLANKERS; i++) {
    const gp_agent *other = gp_agent_with(trip->store, flankers->ids[i]);
    is_listed |= other == agent;
    if (other && other != agent && gp_are_rivals(agent, other))
      add_route(map, &trip->store->map->grid, &gp_navigator_of(other)->route.cells);
  }
  // No penalty near the start: the chasers often share it, and avoiding it leads to no other way.
  gp_point own;
  if (locate(map, &trip->store->map->grid, agent->pose.cell, &own))
    for (int y = GP_MAX(own.y - 3, 0); y <= GP_MIN(own.y + 3, SIDE - 1); y++)
      for (int x = GP_MAX(own.x - 3, 0); x <= GP_MIN(own.x + 3, SIDE - 1); x++)
        map->routes[y][x] = 0;
  if (!is_listed) flankers->ids[flankers->next++ % GP_FLANKERS] = gp_id_of(agent);
}

gp_cost gp_flank_penalty(const gp_flank_map *map, const gp_grid *grid, gp_cell cell,
                         gp_cost price) {
  gp_point block;
  if (!locate(map, grid, cell, &block) || !map->routes[block.y][block.x]) return 0;
  return price * (gp_cost)GP_MIN(3 + map->routes[block.y][block.x], 8) / 8;
}
