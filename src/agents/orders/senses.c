#include "agents/orders/senses.h"

#include <math.h>
#include <stdlib.h>

#include "agents/store/discs.h"
#include "agents/store/pose.h"
#include "grid/ray.h"
#include "grid/sight.h"

// How far a body may be drawn from the cells that it holds, as a rule.
enum { DRAWN_SLACK = 2, MOST_EYES = 16 };

static bool in_cone(const gp_store *store, const gp_agent *agent, double dx, double dy) {
  if (agent->traits.cone_cosine <= -1) return true;
  gp_vector facing = gp_pose_facing(store, agent);
  double fx = facing.x, fy = facing.y;
  double lengths = sqrt((dx * dx + dy * dy) * (fx * fx + fy * fy));
  return dx * fx + dy * fy >= (agent->traits.cone_cosine - 1e-6) * lengths;
}

GP_INLINE double range_of(const gp_agent *agent) { return agent->traits.sight * (1 + 1e-6); }

GP_INLINE bool in_range(const gp_agent *agent, gp_point a, gp_point b) {
  return (double)gp_page_distance_squared(gp_mover_of(agent)->grid, a, b) <=
         range_of(agent) * range_of(agent);
}

// Sight is tested between cells on the bodies' outlines. A large body uses evenly spaced samples.
static int list_eyes(gp_rect body, gp_point eyes[MOST_EYES]) {
  int side = body.x1 - body.x0, each = GP_MIN(side, MOST_EYES / 4), count = 0;
  eyes[0] = (gp_point){body.x0, body.y0};
  for (int i = 0; i < each; i++) {
    int along = side * i / each;
    eyes[count++] = (gp_point){body.x0 + along, body.y0};
    eyes[count++] = (gp_point){body.x1, body.y0 + along};
    eyes[count++] = (gp_point){body.x1 - along, body.y1};
    eyes[count++] = (gp_point){body.x0, body.y1 - along};
  }
  return GP_MAX(count, 1);
}

static bool faces_cell(const gp_store *store, const gp_agent *agent, gp_point eye, gp_point cell) {
  gp_position way = gp_page_offset(&store->map->grid, eye, cell);
  return in_cone(store, agent, way.x, way.y);
}

static bool sees_cell(const gp_store *store, const gp_agent *agent, gp_point eye, gp_point cell) {
  return in_range(agent, eye, cell) && faces_cell(store, agent, eye, cell) &&
         gp_sees(gp_mover_of(agent)->grid, eye, cell);
}

bool gp_agent_sees(const gp_store *store, const gp_agent *agent, const gp_agent *other) {
  gp_rect body = gp_drawn_body(store, agent), seen = gp_drawn_body(store, other);
  if (store->is_free && gp_size_of(agent) + gp_size_of(other) == 2) {
    gp_vector way = gp_between(gp_centre_of(store, agent), gp_centre_of(store, other));
    return gp_length(way) <= range_of(agent) && in_cone(store, agent, way.x, way.y) &&
           gp_sees(&store->map->grid, gp_corner_of(agent), gp_corner_of(other));
  }
  if (!store->map->grid.hex && !in_range(agent, gp_rect_gap(body, seen), (gp_point){0, 0}))
    return false;
  gp_point eyes[MOST_EYES], parts[MOST_EYES];
  int eye_count = list_eyes(body, eyes), part_count = list_eyes(seen, parts);
  for (int i = 0; i < eye_count; i++)
    for (int j = 0; j < part_count; j++)
      if (sees_cell(store, agent, eyes[i], parts[j])) return true;
  return false;
}

static bool is_seen(void *context, const gp_agent *other) {
  const gp_viewer *viewer = context;
  return gp_agent_sees(viewer->store, viewer->agent, other);
}

// An agent that is crossing a link may be drawn far from its cell, so links remove the range limit.
gp_filter gp_sight_filter(gp_viewer *viewer) {
  bool has_links = viewer->store->map->grid.links.all.count;
  int reach = has_links
                  ? GP_MAX_SIDE
                  : (int)gp_page_reach(&viewer->store->map->grid, viewer->agent->traits.sight) +
                        DRAWN_SLACK;
  return (gp_filter){reach, is_seen, viewer};
}

const gp_agent *gp_nearest_seen(const gp_store *store, const gp_agent *agent,
                                const gp_group *group) {
  if (group->count != 1)
    return gp_group_find(store, group, agent, gp_sight_filter(&(gp_viewer){store, agent}));
  const gp_agent *other = gp_agent_with(store, group->one);
  return other && gp_agent_sees(store, agent, other) ? other : NULL;
}

static int by_cell(const void *first, const void *second) {
  gp_cell a = *(const gp_cell *)first, b = *(const gp_cell *)second;
  return (a > b) - (a < b);
}

bool gp_agent_view(const gp_store *store, const gp_agent *agent, gp_cells *seen) {
  gp_map *map = store->map;
  gp_point eyes[MOST_EYES];
  int eye_count = list_eyes(gp_drawn_body(store, agent), eyes);
  seen->count = 0;
  for (int i = 0; i < eye_count; i++) {
    if (!gp_visible(&map->grid, eyes[i], range_of(agent), &map->cells)) return false;
    for (const gp_cell *cell = map->cells.items; cell < map->cells.items + map->cells.count;
         cell++) {
      gp_point at = gp_point_of(&map->grid, *cell);
      if (faces_cell(store, agent, eyes[i], at) && !GP_PUSH(store->memory, *seen, *cell))
        return false;
    }
  }
  if (eye_count == 1) return true;
  qsort(seen->items, seen->count, sizeof(gp_cell), by_cell);
  uint32_t kept = 0;
  for (uint32_t i = 0; i < seen->count; i++)
    if (!kept || seen->items[kept - 1] != seen->items[i]) seen->items[kept++] = seen->items[i];
  seen->count = kept;
  return true;
}

// The middle cell of a body, or of its middle four the one nearest to a point.
static gp_point centre_toward(gp_rect body, gp_point to) {
  int side = body.x1 - body.x0;
  return gp_rect_nearest(gp_rect_grow(body, -(side / 2)), to);
}

static bool is_in_line_of_fire(const gp_disc *disc, gp_position from, gp_vector line) {
  gp_vector offset = gp_between(from, disc->centre);
  float along = gp_dot(offset, line);
  return along > 0 && along < gp_dot(line, line) &&
         fabsf(gp_cross(line, offset)) < disc->radius * gp_length(line);
}

static bool has_free_shot(const gp_store *store, const gp_agent *agent, gp_position from,
                          const gp_agent *other, bool spares_friends) {
  const gp_grid *grid = &store->map->grid;
  gp_position to = gp_centre_of(store, other);
  uint8_t ranks[GP_MAX_TERRAINS + 1];
  gp_ray ray = {from, to, 0, gp_ranks_for_sight(grid, ranks), .is_leaving = true, .is_sight = true};
  gp_hit hit;
  if (gp_raycast(grid, &ray, &hit) &&
      (hit.is_fence || !gp_rect_has(gp_square(gp_point_under(to), 1), hit.cell)))
    return false;
  if (!spares_friends) return true;
  gp_rect blocks = gp_rect_union(gp_blocks_round(store, from, 0), gp_blocks_round(store, to, 0));
  GP_EACH_SLOT(slot, &store->occupancy, blocks) {
    const gp_agent *met = gp_agent_in(store, slot);
    if (met != agent && met != other && met->traits.solid && gp_are_friends(store, agent, met) &&
        is_in_line_of_fire(gp_disc_of(store, met), from, gp_between(from, to)))
      return false;
  }
  return true;
}

// The cell after `taken` of `steps` steps along a line, as gp_hex_along gives for hexagons. `side`
// breaks the tie where the line runs between two cells.
static gp_point square_along(gp_point from, gp_point to, int taken, int steps, int side) {
  int half = steps - (side < 0);
  return (gp_point){(2 * (from.x * steps + (to.x - from.x) * taken) + half) / (2 * steps),
                    (2 * (from.y * steps + (to.y - from.y) * taken) + half) / (2 * steps)};
}

bool gp_has_clear_shot(const gp_store *store, const gp_agent *agent, gp_position place,
                       const gp_agent *other, bool spares_friends) {
  const gp_grid *grid = &store->map->grid;
  if (store->is_free) return has_free_shot(store, agent, place, other, spares_friends);
  gp_rect body = gp_square(gp_point_under(place), gp_size_of(agent));
  if (!gp_rect_has(gp_grid_bounds(grid), (gp_point){body.x1, body.y1})) return false;
  gp_rect theirs = gp_drawn_body(store, other);
  gp_point to = centre_toward(theirs, (gp_point){body.x0, body.y0}), from = centre_toward(body, to);
  if (!gp_sees(grid, from, to)) return false;
  int steps = grid->hex ? gp_hex_steps(grid, gp_square(from, 1), gp_square(to, 1))
                        : GP_MAX(abs(to.x - from.x), abs(to.y - from.y));
  for (int i = 1; spares_friends && i < steps; i++) {
    // Where the line runs between two cells, it brushes both.
    for (int side = -1; side <= 1; side += 2) {
      gp_point at = grid->hex ? gp_hex_along(grid, from, to, i, side)
                              : square_along(from, to, i, steps, side);
      const gp_agent *met =
          gp_agent_or_none(store, store->occupancy.holders[gp_cell_at(grid, at.x, at.y)]);
      if (met && met != agent && met != other && gp_are_friends(store, agent, met)) return false;
    }
  }
  return true;
}
