#include "agents/navigation/route.h"

#include <stdlib.h>
#include <string.h>

#include "agents/movement/cells/step.h"
#include "search/query.h"

void gp_route_clear(gp_agent *agent) {
  agent->route.cells.count = agent->route.next = 0;
  agent->detour_steps = 0;
  agent->partial = false;
  agent->outdated = true;
}

void gp_route_free(gp_world *world, gp_agent *agent) {
  gp_free(world->memory, agent->route.cells.items);
  agent->route = (gp_route){0};
}

static void rejoin(gp_agent *agent) {
  gp_route *route = &agent->route;
  gp_cell *cells = route->cells.items;
  for (uint32_t i = GP_MIN(route->next + 2, route->cells.count); i-- > route->next - 1;) {
    if (cells[i] == agent->cell) {
      route->next = i + 1;
      return;
    }
    if (i > 0 && gp_can_step(agent, agent->cell, cells[i])) {
      cells[i - 1] = agent->cell;
      route->next = i;
      return;
    }
  }
  gp_route_clear(agent);
}

gp_cell gp_route_next(gp_agent *agent) {
  const gp_route *route = &agent->route;
  if (route->cells.count && route->cells.items[route->next - 1] != agent->cell) rejoin(agent);
  gp_cell next = gp_route_ahead(agent, 0);
  if (!next || gp_can_step(agent, agent->cell, next)) return next;
  agent->route.cells.count = route->next; // what it has walked may still lead back to a search
  agent->outdated = true;
  return 0;
}

void gp_route_stamp(const gp_world *world, gp_agent *agent, const gp_goal *goal) {
  agent->route.version = (uint32_t)world->map->grid.version;
  agent->route.aim = goal->cell;
  agent->route.odometer = goal->odometer;
  agent->outdated = false;
}

// An edit matters if a way through it could be as cheap as what is left of the route.
static bool edits_matter(const gp_grid *grid, const gp_agent *agent, const gp_goal *goal) {
  const gp_mover *mover = gp_mover_of(agent);
  uint32_t edits = (uint32_t)grid->version - agent->route.version;
  if (edits > GP_JOURNAL_LEAST || agent->partial || goal->several || grid->links.version)
    return true;
  double dearness = (double)mover->prices[mover->dearest][mover->diagonal != GP_NEVER] /
                    (double)mover->prices[mover->cheapest][0];
  double reach = gp_route_left(agent) * dearness + goal->within + 2 * mover->size;
  for (uint64_t version = grid->version - edits; version < grid->version; version++) {
    gp_rect area = gp_grid_edit(grid, version);
    int there = gp_open_steps(mover, gp_rect_gap(gp_body_of(agent), area));
    if (there + gp_goal_gap(agent, goal, area) <= reach) return true;
  }
  return false;
}

static bool goal_moved(const gp_agent *agent, const gp_goal *goal) {
  enum { DETOUR_DRIFT = 3 };
  if (!goal->target) return agent->route.aim != goal->cell;
  uint64_t drift = goal->odometer - agent->route.odometer, left = gp_route_left(agent);
  if (agent->partial) left += (uint64_t)gp_goal_gap(agent, goal, gp_body_of(agent));
  if (agent->detour_steps && drift <= DETOUR_DRIFT) return false;
  return drift * GP_DRIFT_SHARE > left || drift >= GP_TELEPORT;
}

bool gp_route_is_stale(const gp_world *world, gp_agent *agent, const gp_goal *goal) {
  const gp_grid *grid = &world->map->grid;
  if (agent->outdated || (!gp_route_left(agent) && !agent->partial) || goal_moved(agent, goal))
    return true;
  if (agent->route.version == (uint32_t)grid->version || agent->detour_steps) return false;
  if (edits_matter(grid, agent, goal)) return true;
  agent->route.version = (uint32_t)grid->version;
  return false;
}

bool gp_route_helps(const gp_agent *agent, const gp_goal *goal) {
  if (!agent->route.aim) return false;
  gp_rect aim = gp_body(gp_mover_of(agent)->grid, agent->route.aim, 1);
  uint32_t away = (uint32_t)gp_open_steps(gp_mover_of(agent), gp_rect_gap(gp_body_of(agent), aim));
  return (uint32_t)gp_goal_gap(agent, goal, aim) * 2 <= GP_MAX(gp_route_left(agent), away);
}

bool gp_route_adopt(gp_world *world, gp_agent *agent) {
  gp_route *route = &agent->route;
  if (!gp_got(world, GP_RESERVE(world->memory, route->cells, world->cells.count))) return false;
  memcpy(route->cells.items, world->cells.items, world->cells.count * sizeof(gp_cell));
  route->cells.count = world->cells.count;
  route->next = 1;
  agent->detour_steps = 0;
  agent->partial = false;
  return true;
}

static bool append_line(gp_world *world, const gp_agent *agent, gp_point to) {
  gp_map *map = world->map;
  return gp_got(
      world, gp_path_line(&map->path, world->memory, gp_mover_of(agent), gp_corner_of(agent), to) &&
                 gp_path_cells(&map->path, &map->grid, world->memory, &world->cells));
}

// Starts the scratch with a way from the agent to one of the found cells, and returns the index
// of the cell after that one. It returns 0 where it knows no way.
static uint32_t lead_in(gp_world *world, const gp_agent *agent, const gp_cells *found) {
  enum { LOOK_AHEAD = 96 };
  const gp_route *old = &agent->route;
  uint32_t window = GP_MIN(found->count, LOOK_AHEAD);
  for (uint32_t i = 0; i < found->count; i++)
    if (found->items[i] == agent->cell)
      return GP_PUSH(world->memory, world->cells, agent->cell) ? i + 1 : 0;
  for (uint32_t i = window; i-- > 0;) {
    gp_point to = gp_point_of(&world->map->grid, found->items[i]);
    if (gp_line_is_clear(gp_mover_of(agent), gp_corner_of(agent), to))
      return append_line(world, agent, to) ? i + 1 : 0;
  }
  if (!old->next || old->cells.items[old->next - 1] != agent->cell) return 0;
  for (uint32_t back = old->next; back-- > 0;) {
    if (!GP_PUSH(world->memory, world->cells, old->cells.items[back])) return 0;
    for (uint32_t i = window; i-- > 0;)
      if (found->items[i] == old->cells.items[back]) return i + 1;
  }
  return 0;
}

bool gp_route_adopt_found(gp_world *world, gp_agent *agent, const gp_search *search) {
  gp_map *map = world->map;
  gp_cells *found = &map->cells, *cells = &world->cells;
  if (!gp_got(world, gp_path_trace(&map->path, world->memory, search, found))) return false;
  found->count = cells->count = 0;
  if (!gp_got(world, gp_path_cells(&map->path, &map->grid, world->memory, found))) return false;
  uint32_t rest = lead_in(world, agent, found), count = found->count - rest;
  if (!rest || !gp_got(world, GP_RESERVE(world->memory, *cells, (size_t)cells->count + count)))
    return false;
  memcpy(cells->items + cells->count, found->items + rest, count * sizeof(gp_cell));
  cells->count += count;
  return gp_route_adopt(world, agent);
}

// The nearest place from which the goal would be met, were there no walls.
static gp_point open_end(const gp_agent *agent, const gp_goal *goal) {
  if (goal->within == 0) return (gp_point){goal->body.x0, goal->body.y0};
  gp_point at = gp_corner_of(agent), gap = gp_rect_gap(gp_body_of(agent), goal->body);
  int across = GP_MIN(gap.x, goal->within);
  int down = GP_MIN(gap.y, goal->within - (gp_mover_of(agent)->diagonal == GP_NEVER ? across : 0));
  return (gp_point){at.x + gp_sign(goal->body.x0 - at.x) * (gap.x - across),
                    at.y + gp_sign(goal->body.y0 - at.y) * (gap.y - down)};
}

bool gp_route_adopt_line(gp_world *world, gp_agent *agent, const gp_goal *goal) {
  enum { CLOSE_BY = 64 };
  const gp_grid *grid = &world->map->grid;
  if (goal->several || (goal->within && grid->links.all.count) ||
      gp_goal_gap(agent, goal, gp_body_of(agent)) > CLOSE_BY)
    return false;
  gp_point end = open_end(agent, goal);
  world->cells.count = 0;
  return gp_line_is_best(agent->traits.profile, gp_corner_of(agent), end) &&
         gp_goal_met_at(world, agent, goal, gp_cell_at(grid, end.x, end.y)) &&
         append_line(world, agent, end) && gp_route_adopt(world, agent);
}

void gp_route_adopt_guess(gp_world *world, gp_agent *agent, const gp_goal *goal) {
  const gp_mover *mover = gp_mover_of(agent);
  gp_route *route = &agent->route;
  gp_point at = gp_corner_of(agent);
  int dx = goal->body.x0 - at.x, dy = goal->body.y0 - at.y;
  const int choices[] = {gp_heading(mover, dx, dy), gp_direction(dx, 0), gp_direction(0, dy)};
  for (size_t i = 0; i < GP_COUNT(choices); i++) {
    if (choices[i] == GP_NO_DIRECTION || !(gp_moves(mover, agent->cell) & gp_move_bit(choices[i])))
      continue;
    gp_cell next = gp_neighbour(mover->grid, agent->cell, choices[i]);
    if (mover->ground[next] > mover->ground[agent->cell]) continue;
    if (!gp_got(world, GP_RESERVE(world->memory, route->cells, (size_t)route->cells.count + 2)))
      return;
    if (route->cells.count == 0) route->cells.items[route->cells.count++] = agent->cell;
    route->next = route->cells.count;
    route->cells.items[route->cells.count++] = next;
    return;
  }
}
