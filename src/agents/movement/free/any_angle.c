#include "agents/movement/free/any_angle.h"

#include <string.h>

#include "agents/movement/free/placing.h"
#include "agents/navigation/waypoint.h"
#include "search/queue.h"

enum { SIDE = 2 * GP_ANY_ANGLE_RANGE + 1, RING = 16, KEYS_PER_CELL = 64 };

// In nodes of a search on cells, which are the unit of the budget.
enum { WORK_PER_NODE = 8, WORK_PER_RAY = 4, MOST_WORK = 16384 };

// The numbers of the nodes. Those of the cells come first.
enum { RINGS = SIDE * SIDE, START = RINGS + RING * GP_MOST_BYSTANDERS, FINISH, NODES };

#define RING_BULGE 1.02F  // of a ring's points, so that its sides clear the circle
#define LONGEST_EDGE 1.5F // between nodes that are not two cells

typedef struct arrival {
  float cost; // in steps on the cheapest ground
  uint16_t parent;
} arrival;

typedef struct node {
  arrival sure;  // by an edge that has been tested
  arrival hoped; // by a straight line from an earlier node, which is tested last; cost 0 for none
} node;

typedef enum node_state { UNSEEN, OPEN, CLOSED } node_state;

struct gp_any_angle {
  gp_queue open;
  node nodes[NODES];
  uint8_t states[NODES];
  gp_vector spokes[RING];
  uint64_t near; // a bit for each bystander that an edge of the present node could touch
  uint32_t work;

  // The question:
  const gp_agent *agent;
  const gp_mover *mover;
  const gp_bystanders *bodies;
  gp_rect window;
  gp_position start;
  gp_finish finish;
};

typedef struct gp_any_angle search;

static gp_point point_of(const search *own, int number) {
  return (gp_point){own->window.x0 + number % SIDE, own->window.y0 + number / SIDE};
}

static gp_position position_of(const search *own, int number) {
  if (number >= START) return number == START ? own->start : own->finish.point;
  if (number < RINGS) {
    gp_point at = point_of(own, number);
    double inset = (own->mover->size - 1) / 2.0;
    return (gp_position){at.x + inset, at.y + inset};
  }
  const gp_bystander *body = &own->bodies->items[(number - RINGS) / RING];
  float radius = (body->reach + gp_tuning.bypass_berth) * RING_BULGE;
  return gp_moved(body->centre, gp_times(own->spokes[(number - RINGS) % RING], radius));
}

// Where a walk to that node ends.
static gp_position end_of_walk(const search *own, gp_position from, int number) {
  return number == FINISH ? gp_finish_from(own->finish, from) : position_of(own, number);
}

static float price_of(const search *own, gp_cell cell) {
  return gp_price_at(own->mover, cell) / (float)own->mover->prices[own->mover->cheapest][0];
}

static uint64_t all_bodies(const search *own) { return ((uint64_t)1 << own->bodies->count) - 1; }

// What the bystanders add to the cost of a walk. Infinite if one of them would not clear the way.
static float hindrance(const search *own, uint64_t bodies, gp_position from, gp_position to) {
  float cost = 0;
  GP_EACH_BIT(i, bodies) {
    const gp_bystander *body = &own->bodies->items[i];
    if (!gp_runs_into(body, from, to, gp_tuning.bypass_berth / 2)) continue;
    if (!body->clears) return INFINITY;
    cost += gp_tuning.shove_cost * gp_distance(from, to) / body->reach;
  }
  return cost;
}

static bool passes_walls(search *own, gp_position from, int number) {
  own->work += WORK_PER_RAY;
  gp_position to = end_of_walk(own, from, number);
  return gp_walls_allow(own->mover, from, to, own->agent->traits.radius) &&
         (number != FINISH || gp_walls_allow(own->mover, to, own->finish.point, 0));
}

// Between two places of one price, an edge must not cut across dearer ground. The disc itself will
// slide past the corner of that on its way to a cell beside it.
static bool is_walkable(search *own, int from, int to, gp_cell end) {
  gp_position here = position_of(own, from);
  bool may_cut = !gp_mover_is_smooth(own->mover) && !(from == START && to < RINGS) &&
                 price_of(own, gp_anchor_cell(own->agent, here)) == price_of(own, end);
  return passes_walls(own, here, to) &&
         (!may_cut ||
          gp_ground_allows(own->agent, here, end_of_walk(own, here, to), own->mover->ground[end]));
}

static void enqueue(search *own, int number, float cost) {
  float left = gp_distance(position_of(own, number), own->finish.point) - own->finish.reach;
  gp_queue_push(&own->open, (gp_cost)((cost + GP_MAX(left, 0)) * KEYS_PER_CELL), (uint32_t)number);
}

// `is_step` tells that the edge is a legal step between two cells, which needs no test for walls.
static void relax(search *own, int from, int to, bool is_step) {
  node *next = &own->nodes[to];
  if (own->states[to] == CLOSED) return;
  if (own->states[to] == UNSEEN) *next = (node){{INFINITY, 0}, {INFINITY, 0}};
  own->states[to] = OPEN;
  gp_position here = position_of(own, from), there = end_of_walk(own, here, to);
  float extra = hindrance(own, to == FINISH ? all_bodies(own) : own->near, here, there);
  if (extra == INFINITY || !gp_rect_has(gp_grid_bounds(own->mover->grid), gp_point_under(there)))
    return;
  gp_cell cell = to < RINGS ? gp_cell_at(own->mover->grid, point_of(own, to).x, point_of(own, to).y)
                            : gp_anchor_cell(own->agent, there);
  if (!own->mover->ground[cell]) return;
  arrival last = own->nodes[from].sure;
  gp_position earlier = position_of(own, last.parent);
  float price = price_of(own, cell), before = GP_MIN(next->sure.cost, next->hoped.cost);
  float cost = last.cost + price * gp_distance(here, there) + extra;
  float straight = extra > 0 ? INFINITY
                             : own->nodes[last.parent].sure.cost +
                                   price * gp_distance(earlier, end_of_walk(own, earlier, to));
  if ((cost >= next->sure.cost && straight >= next->hoped.cost) ||
      (!is_step && !is_walkable(own, from, to, cell)))
    return;
  if (cost < next->sure.cost) next->sure = (arrival){cost, (uint16_t)from};
  if (straight < next->hoped.cost) next->hoped = (arrival){straight, last.parent};
  if (GP_MIN(cost, straight) < before) enqueue(own, to, GP_MIN(cost, straight));
}

static void relax_cell(search *own, int from, gp_point at, bool is_step) {
  if (gp_rect_has(own->window, at))
    relax(own, from, (at.y - own->window.y0) * SIDE + at.x - own->window.x0, is_step);
}

static void relax_cells(search *own, int from, gp_position here) {
  const gp_grid *grid = own->mover->grid;
  if (from < RINGS) {
    gp_point at = point_of(own, from);
    GP_EACH_MOVE(way, gp_moves(own->mover, gp_cell_at(grid, at.x, at.y))) {
      relax_cell(own, from, (gp_point){at.x + gp_dx[way], at.y + gp_dy[way]}, true);
    }
    return;
  }
  gp_rect around =
      gp_grid_clip(grid, gp_rect_grow(gp_square(gp_corner_under(own->mover, here), 1), 1));
  GP_EACH_CELL(cell, grid, around) {
    if (own->mover->ground[cell]) relax_cell(own, from, gp_point_of(grid, cell), false);
  }
}

// Round a giant, the points of a ring are further apart than other edges are long.
static bool is_edge(const search *own, gp_position here, int from, int to) {
  bool share_ring = from >= RINGS && (from - RINGS) / RING == (to - RINGS) / RING;
  return share_ring ? (from - to + RING + 1) % RING <= 2
                    : gp_distance(here, position_of(own, to)) < LONGEST_EDGE;
}

static void expand(search *own, int from) {
  gp_position here = position_of(own, from);
  own->near = 0;
  for (uint32_t i = 0; i < own->bodies->count; i++) {
    const gp_bystander *body = &own->bodies->items[i];
    own->near |= (uint64_t)(gp_distance(here, body->centre) < body->reach + LONGEST_EDGE + 1) << i;
  }
  relax_cells(own, from, here);
  GP_EACH_BIT(i, own->near) {
    own->work += WORK_PER_NODE;
    for (int to = RINGS + (int)i * RING; to < RINGS + ((int)i + 1) * RING; to++)
      if (own->states[to] != CLOSED && is_edge(own, here, from, to)) relax(own, from, to, false);
  }
  if (gp_distance(here, own->finish.point) < own->finish.reach + LONGEST_EDGE)
    relax(own, from, FINISH, false);
}

// Tests the straight line that a node hopes for. False if that has made it dearer.
static bool confirm(search *own, int number) {
  node *reached = &own->nodes[number];
  if (reached->hoped.cost > reached->sure.cost + 1e-3F) return true;
  gp_position from = position_of(own, reached->hoped.parent), to = end_of_walk(own, from, number);
  bool holds =
      hindrance(own, all_bodies(own), from, to) == 0 && passes_walls(own, from, number) &&
      gp_ground_allows(own->agent, from, to, own->mover->ground[gp_anchor_cell(own->agent, to)]);
  if (holds) reached->sure = reached->hoped;
  else enqueue(own, number, reached->sure.cost);
  reached->hoped.cost = INFINITY;
  return holds;
}

static bool trace(const search *own, gp_polyline *way) {
  way->count = 0;
  for (int number = FINISH; number != START; number = own->nodes[number].sure.parent) way->count++;
  if (way->count > GP_MOST_BENDS) return false;
  uint32_t left = way->count;
  for (int number = FINISH; number != START; number = own->nodes[number].sure.parent)
    way->points[--left] =
        end_of_walk(own, position_of(own, own->nodes[number].sure.parent), number);
  return true;
}

static search *search_of(gp_crowd *crowd) {
  if (crowd->any_angle) return crowd->any_angle;
  search *own = crowd->any_angle = gp_alloc(crowd->store->memory, 1, sizeof *own);
  for (int i = 0; own && i < RING / 2; i++) {
    own->spokes[i] = gp_unit(gp_rotated((gp_vector){1, 0}, (float)i * 2 * GP_PI / RING));
    own->spokes[i + RING / 2] = gp_times(own->spokes[i], -1);
  }
  return own;
}

bool gp_find_any_angle(gp_crowd *crowd, const gp_agent *agent, const gp_bystanders *bodies,
                       gp_finish finish, gp_polyline *way) {
  gp_store *store = crowd->store;
  search *own = search_of(crowd);
  if (!gp_allocated(store, own)) return false;
  own->agent = agent;
  own->mover = gp_mover_of(agent);
  own->bodies = bodies;
  own->window = gp_any_angle_window(agent);
  own->start = gp_centre_of(store, agent);
  own->finish = finish;
  own->work = 0;
  memset(own->states, UNSEEN, sizeof own->states);
  own->nodes[START] = (node){{0, START}, {INFINITY, 0}};
  gp_queue_reset(&own->open, store->memory, 1, 0);
  enqueue(own, START, 0);
  for (gp_entry next;
       own->states[FINISH] != CLOSED && own->work < MOST_WORK && gp_queue_pop(&own->open, &next);) {
    int number = (int)next.item;
    if (own->states[number] == CLOSED || !confirm(own, number)) continue;
    own->states[number] = CLOSED;
    own->work += WORK_PER_NODE;
    if (number != FINISH) expand(own, number);
  }
  store->debt += own->work;
  return gp_allocated(store, !own->open.failed) && own->states[FINISH] == CLOSED && trace(own, way);
}

void gp_any_angle_free(gp_crowd *crowd) {
  if (crowd->any_angle) gp_queue_free(&crowd->any_angle->open);
  gp_free(crowd->store->memory, crowd->any_angle);
}
