#include "search/query.h"

// Walls exist for one query by being written into the profile's tables and mended afterwards.
// The grid never learns of them, so fields and agents are not disturbed.
static void change_walls(gp_profile *profile, gp_areas walls, void (*change)(gp_mover *, gp_rect)) {
  for (uint32_t i = 0; i < walls.count; i++) {
    change(&profile->mover, walls.items[i]);
    gp_regions_touch(&profile->regions, walls.items[i]);
    if (profile->point != profile) change(&profile->point->mover, walls.items[i]);
  }
}

static void change_jumps(const gp_profile *profile, gp_areas walls) {
  for (uint32_t i = 0; i < walls.count; i++) gp_jumps_mend(&profile->jumps, walls.items[i]);
}

static gp_cell start_cell(const gp_map *map, const gp_query *query) {
  return gp_cell_at(&map->grid, query->start.x, query->start.y);
}

static gp_cost cost_of_steps(const gp_search *search) {
  gp_cost total = 0, step;
  for (gp_cell cell = search->found; cell != search->start; cell = search->nodes[cell].parent) {
    gp_mover_step(&search->profile->mover, search->nodes[cell].parent, cell, &step);
    total += step;
  }
  return total;
}

static gp_status search_targets(gp_map *map, const gp_query *query, uint64_t allowance,
                                gp_answer *answer) {
  gp_method method = query->algorithm == GP_AUTO ? GP_BY_JUMPS : GP_BY_ALL_STEPS;
  if (method == GP_BY_JUMPS && !gp_jumps_catch_up(&query->profile->jumps)) return GP_NO_MEMORY;
  gp_search *search = gp_map_search(map, query->profile, method);
  if (!search) return GP_NO_MEMORY;
  search->counts_steps = query->algorithm == GP_BFS;
  if (!search->counts_steps) search->bound = query->max_cost + 1;
  gp_search_toward(search, start_cell(map, query), &map->targets, query->algorithm <= GP_ASTAR);
  gp_status status = gp_search_run(search, &allowance);
  if (status != GP_OK) return status;
  if (!gp_path_trace(&map->path, map->grid.memory, search, &map->cells)) return GP_NO_MEMORY;
  if (search->counts_steps) map->path.cost = cost_of_steps(search);
  answer->expanded = search->expanded;
  if (query->goals.count > 1)
    answer->goal = gp_targets_owner(map, query->profile, query->goals, search->found);
  return GP_OK;
}

static gp_status search_reachable_targets(gp_map *map, const gp_query *query, gp_answer *answer) {
  if (!gp_targets_keep_reachable(map, query->profile, start_cell(map, query))) return GP_NO_MEMORY;
  if (map->targets.count == 0) {
    if (!query->partial || query->goals.count == 0) return GP_UNREACHABLE;
    if (!gp_targets_nearest(map, query->profile, query->goals)) return GP_NO_MEMORY;
    answer->partial = true;
  }
  gp_status status = search_targets(map, query, query->max_nodes, answer);
  return status == GP_UNREACHABLE ? GP_LIMIT : status; // only max_cost can have barred the way
}

static gp_status find_path(gp_map *map, const gp_query *query, gp_answer *answer) {
  enum { SHORT_SEARCH = 48 };
  gp_profile *profile = query->profile;
  if (!profile->mover.ground[start_cell(map, query)]) return GP_START_BLOCKED;
  if (!gp_targets_list(map, profile, query->goals)) return GP_NO_MEMORY;
  if (map->targets.count == 0 && query->goals.count && !query->goals.within && !query->partial)
    return GP_GOAL_BLOCKED;

  if (map->targets.count == 1 && query->goals.count == 1) {
    gp_point goal = gp_point_of(&map->grid, map->targets.items[0]);
    if (query->algorithm == GP_AUTO && gp_line_is_best(profile, query->start, goal)) {
      bool made = gp_path_line(&map->path, map->grid.memory, &profile->mover, query->start, goal);
      return made ? GP_OK : GP_NO_MEMORY;
    }
    // After an edit, a short search is cheaper than mending the regions to ask them first.
    if (!gp_regions_current(&profile->regions)) {
      gp_status status = search_targets(map, query, GP_MIN(query->max_nodes, SHORT_SEARCH), answer);
      if (status == GP_OK || status == GP_NO_MEMORY) return status;
    }
  }
  return search_reachable_targets(map, query, answer);
}

gp_status gp_find_path(gp_map *map, const gp_query *query, gp_answer *answer) {
  *answer = (gp_answer){.expanded = 1};
  if (!gp_profile_catch_up(query->profile)) return GP_NO_MEMORY;
  if (query->avoid.count && !gp_jumps_catch_up(&query->profile->jumps)) return GP_NO_MEMORY;
  change_walls(query->profile, query->avoid, gp_mover_block);
  change_jumps(query->profile, query->avoid);
  gp_status status = find_path(map, query, answer);
  change_walls(query->profile, query->avoid, gp_mover_mend);
  change_jumps(query->profile, query->avoid);
  return status == GP_OK && map->path.cost > query->max_cost ? GP_LIMIT : status;
}

static gp_status find_range(gp_map *map, const gp_query *query) {
  if (!query->profile->mover.ground[start_cell(map, query)]) return GP_START_BLOCKED;
  gp_search *search = gp_map_search(map, query->profile, GP_BY_NEEDED_STEPS);
  if (!search) return GP_NO_MEMORY;
  search->bound = query->max_cost + 1;
  search->expanded_cells = &map->cells;
  gp_search_start(search, start_cell(map, query));
  uint64_t allowance = UINT64_MAX;
  return gp_search_run(search, &allowance) == GP_NO_MEMORY ? GP_NO_MEMORY : GP_OK;
}

gp_status gp_find_range(gp_map *map, const gp_query *query) {
  map->cells.count = 0;
  if (!gp_profile_catch_up(query->profile)) return GP_NO_MEMORY;
  change_walls(query->profile, query->avoid, gp_mover_block);
  gp_status status = find_range(map, query);
  change_walls(query->profile, query->avoid, gp_mover_mend);
  return status;
}

static gp_status check_ways(const gp_grid *grid, gp_regions *regions, gp_areas from, gp_areas to) {
  if (!gp_regions_catch_up(regions)) return GP_NO_MEMORY;
  uint32_t checked_region = UINT32_MAX;
  for (uint32_t i = 0; i < from.count; i++) {
    gp_cell start = gp_cell_at(grid, from.items[i].x0, from.items[i].y0);
    if (!regions->mover->ground[start]) return GP_UNREACHABLE;
    uint32_t region = gp_region_of(regions, start);
    if (region == checked_region) continue;
    checked_region = region;
    gp_regions_spread(regions, start);
    bool has_way = false;
    for (uint32_t j = 0; j < to.count && !has_way; j++)
      has_way = gp_regions_reached(regions, gp_cell_at(grid, to.items[j].x0, to.items[j].y0));
    if (!has_way) return GP_UNREACHABLE;
  }
  return GP_OK;
}

gp_status gp_check_ways(gp_map *map, gp_profile *profile, gp_areas from, gp_areas to,
                        gp_areas walled) {
  if (!gp_profile_catch_up(profile)) return GP_NO_MEMORY;
  change_walls(profile, walled, gp_mover_block);
  gp_status status = check_ways(&map->grid, &profile->regions, from, to);
  change_walls(profile, walled, gp_mover_mend);
  return status;
}
