// Turns the way that two climbs have found into cells, from the goal back to the start. Nothing
// records how a cost came about, so it looks for the parts that add up to it.
#include <assert.h>

#include "search/prepare/tiles/tiles.h"

// Each of the functions that follow lists a hop's cells from its last, without its first. The trail
// has room for a leaf's cells, and the stack for two more hops.
static bool unpack_step(gp_tiles *tiles, gp_hop hop) {
  const gp_grid *grid = tiles->mover->grid;
  gp_cell from = hop.tile->cells[hop.from], to = hop.tile->cells[hop.to];
  uint32_t apart = from > to ? from - to : to - from;
  if (apart > (uint32_t)grid->stride + 1 && !gp_links_touch(&grid->links, GP_ENTRY, from))
    return false;
  gp_cost cost;
  int direction = gp_mover_step(tiles->mover, from, to, &cost);
  if (cost != (gp_cost)hop.cost * tiles->quantum) return false;
  tiles->trail.items[tiles->trail.count++] = direction == GP_BY_LINK ? to | GP_LINKED : to;
  return true;
}

static bool unpack_in_leaf(gp_tiles *tiles, gp_hop hop) {
  const gp_grid *grid = tiles->mover->grid;
  const uint8_t *trail = hop.tile->trails + hop.from * gp_trail_size(hop.tile);
  gp_cell *listed = tiles->trail.items + tiles->trail.count;
  gp_cell cell = hop.tile->cells[hop.to], first = hop.tile->cells[hop.from];
  int width = gp_box_width(hop.tile), place = gp_in_box(hop.tile, gp_point_of(grid, cell));
  while (cell != first) {
    int back = trail[place >> 1] >> (place & 1) * 4 & 15;
    if (back == GP_NO_DIRECTION) return false;
    hop.cost -= gp_step_quanta(tiles, *listed++ = cell, back);
    cell = gp_neighbour(grid, cell, back);
    place += gp_dy[back] * width + gp_dx[back];
  }
  if (hop.cost == 0) tiles->trail.count = (uint32_t)(listed - tiles->trail.items);
  return hop.cost == 0;
}

// Leaves the two parts of a hop that passes an own vertex on the stack.
static bool split(gp_tiles *tiles, gp_hop hop) {
  const gp_tile *tile = hop.tile;
  const int32_t *there = gp_column(tile, GP_BACKWARD, hop.from),
                *on = gp_column(tile, GP_FORWARD, hop.to);
  uint32_t earlier = GP_MIN(hop.from, hop.to);
  earlier = GP_MIN(earlier, tile->own);
  tiles->effort += 40 + (uint64_t)earlier * 2;
  for (size_t via = earlier; via-- > 0;) {
    int32_t first = there[via * GP_LANES], second = on[via * GP_LANES];
    if (first + second != hop.cost) continue;
    tiles->hops.items[tiles->hops.count++] = (gp_hop){tile, hop.from, (uint16_t)via, first};
    tiles->hops.items[tiles->hops.count++] = (gp_hop){tile, (uint16_t)via, hop.to, second};
    return true;
  }
  return false;
}

// Looks in the tile, and then in those below it that have both of the hop's ends.
// NOLINTNEXTLINE(misc-no-recursion): only as deep as the tree
static bool take_apart(gp_tiles *tiles, gp_hop hop) {
  const gp_tile *tile = hop.tile;
  if (gp_is_leaf(tile)) return unpack_in_leaf(tiles, hop);
  if (split(tiles, hop)) return true;
  for (int i = 0; i < 2; i++) {
    gp_hop across = {&tiles->all[tile->halves[i]], tile->in_half[i][hop.from],
                     tile->in_half[i][hop.to], hop.cost};
    if (across.from != GP_NOT_LISTED && across.to != GP_NOT_LISTED && take_apart(tiles, across))
      return true;
  }
  return false;
}

static bool make_room(gp_tiles *tiles) {
  return GP_RESERVE(tiles->memory, tiles->trail, (size_t)tiles->trail.count + GP_LEAF_BOX) &&
         GP_RESERVE(tiles->memory, tiles->hops, (size_t)tiles->hops.count + 2);
}

static bool unpack_stack(gp_tiles *tiles) {
  while (make_room(tiles)) {
    if (!tiles->hops.count) return true;
    gp_hop hop = tiles->hops.items[--tiles->hops.count];
    bool is_found = unpack_step(tiles, hop) || take_apart(tiles, hop);
    assert(is_found);
    (void)is_found;
  }
  return false;
}

// A vertex that a climb has reached.
typedef struct foothold {
  const gp_tile *tile;
  uint32_t vertex;
} foothold;

// Moves back along a climb by one hop, which it puts on the stack. False at the climb's end or in
// its leaf.
static bool climb_down(gp_tiles *tiles, int direction, foothold *at) {
  const gp_climb *climb = &tiles->climbs[direction];
  gp_point end = tiles->climbs[!direction].other_end;
  int32_t cost = climb->costs[at->tile->first_cost + at->vertex];
  while (cost && at->tile != &tiles->all[climb->home]) {
    int side = !gp_rect_has(tiles->all[at->tile->halves[0]].area, end);
    foothold below = {&tiles->all[at->tile->halves[side]], at->tile->in_half[side][at->vertex]};
    if (below.vertex == GP_NOT_LISTED ||
        climb->costs[below.tile->first_cost + below.vertex] != cost)
      break;
    *at = below;
  }
  if (!cost || gp_is_leaf(at->tile)) return false;
  const int32_t *costs = climb->costs + at->tile->first_cost,
                *column = gp_column(at->tile, direction, at->vertex);
  uint16_t near = 0, far = (uint16_t)at->vertex;
  while (costs[near] >= cost || costs[near] + column[(size_t)near * GP_LANES] != cost) near++;
  tiles->hops.items[tiles->hops.count++] = direction == GP_FORWARD
                                               ? (gp_hop){at->tile, near, far, cost - costs[near]}
                                               : (gp_hop){at->tile, far, near, cost - costs[near]};
  tiles->effort += 40 + (uint64_t)near;
  at->vertex = near;
  return true;
}

// Lists the cells from one that a climb has reached in its leaf, up to but without its end.
static void trace_leaf(gp_tiles *tiles, int direction, gp_cell cell) {
  const gp_mover *mover = tiles->mover;
  const gp_climb *climb = &tiles->climbs[direction];
  const gp_tile *leaf = &tiles->all[climb->home];
  while (cell != climb->end) {
    gp_point at = gp_point_of(mover->grid, tiles->trail.items[tiles->trail.count++] = cell);
    GP_EACH_MOVE(d, direction == GP_FORWARD ? gp_moves_into(mover, cell) : gp_moves(mover, cell)) {
      gp_point beside = {at.x + gp_dx[d], at.y + gp_dy[d]};
      gp_cell next = gp_neighbour(mover->grid, cell, d);
      if (gp_rect_has(leaf->area, beside) &&
          climb->in_leaf[gp_in_box(leaf, beside)] +
                  gp_step_quanta(tiles, direction == GP_FORWARD ? cell : next, d) ==
              climb->in_leaf[gp_in_box(leaf, at)]) {
        cell = next;
        break;
      }
    }
  }
}

static bool unpack_goal_side(gp_tiles *tiles, foothold at) {
  do {
    if (!make_room(tiles)) return false;
  } while (climb_down(tiles, GP_BACKWARD, &at));
  gp_cell *cells = tiles->trail.items;
  trace_leaf(tiles, GP_BACKWARD, at.tile->cells[at.vertex]);
  cells[tiles->trail.count] = tiles->climbs[GP_BACKWARD].end;
  for (uint32_t low = 0, high = tiles->trail.count; low < high; low++, high--) {
    gp_cell swapped = cells[low];
    cells[low] = cells[high];
    cells[high] = swapped;
  }
  return unpack_stack(tiles);
}

bool gp_tiles_unpack(gp_tiles *tiles, const gp_tile *tile, uint32_t vertex) {
  gp_cell last_in_leaf = tiles->climbs[GP_BACKWARD].end;
  foothold at = {tile, vertex};
  tiles->trail.count = tiles->hops.count = 0;
  if (!make_room(tiles)) return false;
  if (vertex != GP_NOT_LISTED) {
    if (!unpack_goal_side(tiles, at)) return false;
    while (climb_down(tiles, GP_FORWARD, &at))
      if (!unpack_stack(tiles)) return false;
    last_in_leaf = at.tile->cells[at.vertex];
  }
  trace_leaf(tiles, GP_FORWARD, last_in_leaf);
  tiles->trail.items[tiles->trail.count++] = tiles->climbs[GP_FORWARD].end;
  return true;
}
