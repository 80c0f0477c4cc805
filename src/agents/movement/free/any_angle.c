#include "agents/movement/free/any_angle.h"

#include <string.h>

#include "agents/movement/free/placing.h"
#include "agents/navigation/waypoint.h"
#include "search/queue.h"

enum { SIDE = 2 * GP_ANY_ANGLE_RANGE + 1, RING = 16, WORK_PER_NODE = 2, KEYS_PER_CELL = 64 };

// The numbers of the nodes. Those of the cells come first.
enum { RINGS = SIDE * SIDE, START = RINGS + RING * GP_MOST_BYSTANDERS, FINISH, NODES };

#define RING_BULGE 1.02F // of a ring's points, so that its sides clear the circle
#define LONGEST_EDGE 1.7F // between nodes that are not two cells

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

static gp_cell cell_under(const search *own, gp_position at) {
  gp_point corner = gp_anchor_of(own->mover, at);
  return gp_cell_at(own->mover->grid, corner.x, corner.y);
}

static float price_of(const search *own, gp_cell cell) {
  return gp_price_at(own->mover, cell) /
         (float)own->mover->prices[own->mover->cheapest][0];
}

// What the bystanders add to the cost of a walk. Infinite if one of them would not clear the way.
static float hindrance(const search *own, gp_position from, gp_position to) {
  float cost = 0;
  for (uint32_t i = 0; i < own->bodies->count; i++) {
    const gp_bystander *body = &own->bodies->items[i];
    if (!gp_runs_into(body, from, to, gp_tuning.bypass_berth / 2)) continue;
    if (!body->clears) return INFINITY;
    cost += gp_tuning.shove_cost * gp_distance(from, to) / body->reach;
  }
  return cost;
}

static bool passes_walls(const search *own, gp_position from, int number) {
  gp_position to = end_of_walk(own, from, number);
  return gp_walls_allow(own->mover, from, to, own->agent->traits.radius) &&
         (number != FINISH || gp_walls_allow(own->mover, to, own->finish.point, 0));
}

// Whether a walk between two places of one price passes dearer ground.
static bool cuts_dear_ground(const search *own, gp_position from, gp_position to, gp_cell end) {
  return !gp_mover_is_smooth(own->mover) && price_of(own, cell_under(own, from)) == price_of(own, end) &&
         !gp_ground_allows(own->agent, from, to, own->mover->ground[end]);
}

static void enqueue(search *own, int number, float cost) {
  float left = gp_distance(position_of(own, number), own->finish.point) - own->finish.reach;
  gp_queue_push(&own->open, (gp_cost)((cost + GP_MAX(left, 0)) * KEYS_PER_CELL), (uint32_t)number);
}

// `is_step` tells that the edge is a legal step between two cells, which needs no test for walls.
static void relax(search *own, int from, int to, bool is_step) {
  if (own->states[to] == CLOSED) return;
  gp_position here = position_of(own, from), there = end_of_walk(own, here, to);
  float extra = hindrance(own, here, there);
  if (extra == INFINITY || (!is_step && !passes_walls(own, here, to))) return;
  gp_cell cell = cell_under(own, there);
      bool slides_past = is_step || (from == START && to < RINGS); // the corner of dear ground
  if (!own->mover->ground[cell] || (!slides_past && cuts_dear_ground(own, here, there, cell))) return;


  node *next = &own->nodes[to];
  if (own->states[to] == UNSEEN) *next = (node){{INFINITY, 0}, {INFINITY, 0}};
  own->states[to] = OPEN;
  arrival last = own->nodes[from].sure;
  float price = price_of(own, cell), before = GP_MIN(next->sure.cost, next->hoped.cost);
  float cost = last.cost + price * gp_distance(here, there) + extra;
  if (cost < next->sure.cost) next->sure = (arrival){cost, (uint16_t)from};
  gp_position earlier = position_of(own, last.parent);
  float straight = own->nodes[last.parent].sure.cost +
                   price * gp_distance(earlier, end_of_walk(own, earlier, to));
  if (extra == 0 && straight < next->hoped.cost) next->hoped = (arrival){straight, last.parent};
  float after = GP_MIN(next->sure.cost, next->hoped.cost);
  if (after < before) enqueue(own, to, after);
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
  gp_rect around = gp_grid_clip(grid, gp_rect_grow(gp_square(gp_corner_under(own->mover, here), 1), 1));
  GP_EACH_CELL(cell, grid, around) {
    if (own->mover->ground[cell]) relax_cell(own, from, gp_point_of(grid, cell), false);
  }
}

static void expand(search *own, int from) {
  gp_position here = position_of(own, from);
  relax_cells(own, from, here);
  for (int i = 0; i < (int)own->bodies->count; i++) {
    const gp_bystander *body = &own->bodies->items[i];
    float longest = GP_MAX(LONGEST_EDGE, body->reach / 2);
    if (gp_distance(here, body->centre) > body->reach + longest) continue;
    for (int to = RINGS + i * RING; to < RINGS + (i + 1) * RING; to++)
      if (gp_distance(here, position_of(own, to)) < longest) relax(own, from, to, false);
  }
  if (gp_distance(here, own->finish.point) < own->finish.reach + LONGEST_EDGE)
    relax(own, from, FINISH, false);
}

// Tests the straight line that a node hopes for. False if that has made it dearer.
static bool confirm(search *own, int number) {
  node *reached = &own->nodes[number];
  if (reached->hoped.cost > reached->sure.cost + 1e-3F) return true;
  gp_position from = position_of(own, reached->hoped.parent), to = end_of_walk(own, from, number);
  bool holds = hindrance(own, from, to) == 0 && passes_walls(own, from, number) &&
               gp_ground_allows(own->agent, from, to, own->mover->ground[cell_under(own, to)]);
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
    way->points[--left] = end_of_walk(own, position_of(own, own->nodes[number].sure.parent), number);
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
  memset(own->states, UNSEEN, sizeof own->states);
  own->nodes[START] = (node){{0, START}, {INFINITY, 0}};
  gp_queue_reset(&own->open, store->memory, 1, 0);
  enqueue(own, START, 0);
  for (gp_entry next; own->states[FINISH] != CLOSED && gp_queue_pop(&own->open, &next);) {
    int number = (int)next.item;
    if (own->states[number] == CLOSED || !confirm(own, number)) continue;
    own->states[number] = CLOSED;
    store->debt += WORK_PER_NODE;
    if (number != FINISH) expand(own, number);
  }
  return gp_allocated(store, !own->open.failed) && own->states[FINISH] == CLOSED && trace(own, way);
}

void gp_any_angle_free(gp_crowd *crowd) {
  if (crowd->any_angle) gp_queue_free(&crowd->any_angle->open);
  gp_free(crowd->store->memory, crowd->any_angle);
}
