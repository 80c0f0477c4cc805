#include "grid/mover.h"

#include <string.h>

#include "base/random.h"

gp_movement gp_movement_default(const gp_grid *grid, gp_diagonal diagonal, double diagonal_cost) {
  gp_movement movement = {.diagonal = diagonal, .size = 1, .diagonal_cost = diagonal_cost};
  for (int id = 1; id <= grid->terrain_count; id++)
    movement.costs[id] = grid->terrains[id].blocked ? 0 : grid->terrains[id].cost;
  return movement;
}

static void set_price(gp_mover *mover, int rank, double cost) {
  gp_cost *price = mover->prices[rank];
  mover->costs[rank] = cost;
  price[0] = gp_to_cost(cost);
  price[1] = (gp_cost)(cost * (double)gp_to_cost(mover->diagonal_cost) + 0.5);
  // Pruning needs a diagonal to beat two straight steps, if only by a hair.
  price[1] = mover->diagonal == GP_NEVER ? 2 * price[0] : GP_MIN(price[1], 2 * price[0] - 1);
}

static void rank_terrains(gp_mover *mover, const double *costs) {
  int count = mover->grid->terrain_count;
  double ranked = 0;
  for (int rank = 1; rank <= count; rank++) {
    double next = 0;
    for (int id = 1; id <= count; id++)
      if (costs[id] > ranked && (next == 0 || costs[id] < next)) next = costs[id];
    if (next == 0) return;
    for (int id = 1; id <= count; id++)
      if (costs[id] == next) mover->rank_of[id] = (uint8_t)rank;
    set_price(mover, rank, next);
    ranked = next;
  }
}

void gp_mover_init(gp_mover *mover, const gp_grid *grid, const gp_movement *movement) {
  memset(mover, 0, sizeof *mover);
  mover->grid = grid;
  mover->diagonal = movement->diagonal;
  mover->size = movement->size;
  mover->diagonal_cost = movement->diagonal_cost;
  mover->move_mask = movement->diagonal == GP_NEVER ? GP_STRAIGHT_MOVES : GP_ALL_MOVES;
  set_price(mover, 0, 1); // so that a grid with no open cell still has a scale
  rank_terrains(mover, movement->costs);
  mover->key = (uint64_t)mover->size << 8 | mover->diagonal;
  for (int id = 1; id <= grid->terrain_count; id++) {
    const gp_cost *price = mover->prices[mover->rank_of[id]];
    mover->key = gp_hash(gp_hash(mover->key + mover->rank_of[id], price[0]), price[1]);
  }
}

void gp_mover_free(gp_mover *mover) { gp_free(mover->grid->memory, mover->ground); }

bool gp_mover_same(const gp_mover *a, const gp_mover *b) {
  return a->key == b->key && a->diagonal == b->diagonal && a->size == b->size &&
         a->diagonal_cost == b->diagonal_cost &&
         !memcmp(a->rank_of, b->rank_of, sizeof a->rank_of) &&
         !memcmp(a->prices, b->prices, sizeof a->prices);
}

// Of all equally cheap paths, searches follow those that take their diagonals first (or their
// rows, with no diagonals), and so turn aside only where a wall has just ended.
static unsigned onward_moves(gp_diagonal rule, int direction, unsigned moves) {
  if (direction >= GP_NO_DIRECTION) return moves;
  bool cuts_corners = rule >= GP_LOOSE;
  unsigned wanted = gp_move_bit(direction);
  for (int side = -1; side <= 1; side += 2) {
    unsigned half_turn = gp_move_bit(direction + side), turn = gp_move_bit(direction + 2 * side);
    bool open_behind = moves & gp_move_bit(direction + 3 * side);
    if (direction & 1) wanted |= half_turn | (cuts_corners && !open_behind ? turn : 0);
    else if (cuts_corners) wanted |= moves & turn ? 0 : half_turn;
    else if (!open_behind || (rule == GP_NEVER && gp_dy[direction])) wanted |= half_turn | turn;
  }
  return wanted & moves;
}

// A turn is needless because the cell just left has an equal way past this one. That holds only
// while the cells on that side cost the same.
static unsigned moves_aside(int direction, unsigned rough) {
  unsigned wanted = 0;
  for (int side = -1; direction < GP_NO_DIRECTION && side <= 1; side += 2) {
    unsigned turns = gp_move_bit(direction + side) | gp_move_bit(direction + 2 * side);
    unsigned way_past = gp_move_bit(direction + 3 * side);
    if (!(direction & 1)) way_past |= turns | gp_move_bit(direction + 4);
    if (rough & way_past) wanted |= turns;
  }
  return wanted;
}

static bool make_tables(gp_mover *mover) {
  size_t count = mover->grid->cell_count;
  mover->ground = gp_alloc(mover->grid->memory, count, 3);
  if (!mover->ground) return false;
  mover->moves = mover->ground + count;
  mover->rough = mover->moves + count;
  for (int direction = 0; direction <= GP_BY_LINK; direction++)
    for (unsigned bits = 0; bits < 256; bits++) {
      mover->onward[direction][bits] =
          (uint8_t)(onward_moves(mover->diagonal, direction, bits) & mover->move_mask);
      mover->aside[direction][bits] = (uint8_t)(moves_aside(direction, bits) & mover->move_mask);
    }
  return true;
}

enum { STRIP = 256 };

// A large body's ground for part of a row: the dearest of each column, then of each run of them.
static void rank_strip(gp_mover *mover, int x0, int count, int y) {
  const gp_grid *grid = mover->grid;
  uint8_t columns[STRIP + GP_MAX_BODY];
  int size = mover->size, inside = GP_MIN(count + size - 1, grid->width - x0);
  memset(columns, 0, sizeof columns);
  if (y + size <= grid->height) {
    memset(columns, 1, (size_t)inside);
    for (int row = y; row < y + size; row++) {
      const uint8_t *cells = grid->cells + gp_cell_at(grid, x0, row);
      for (int i = 0; i < inside; i++)
        columns[i] = gp_dearer_rank(columns[i], mover->rank_of[cells[i]]);
    }
  }
  uint8_t *ground = mover->ground + gp_cell_at(grid, x0, y);
  memcpy(ground, columns, (size_t)count);
  for (int shift = 1; shift < size; shift++)
    for (int i = 0; i < count; i++) ground[i] = gp_dearer_rank(ground[i], columns[i + shift]);
}

static void rank_row(gp_mover *mover, int x0, int x1, int y) {
  if (mover->size > 1) {
    for (int x = x0; x <= x1; x += STRIP) rank_strip(mover, x, GP_MIN(STRIP, x1 - x + 1), y);
    return;
  }
  gp_cell row = gp_cell_at(mover->grid, 0, y);
  const uint8_t *cells = mover->grid->cells + row;
  uint8_t *ground = mover->ground + row;
  for (int x = x0; x <= x1; x++) ground[x] = mover->rank_of[cells[x]];
}

GP_INLINE uint8_t all_if(bool condition) { return condition ? 0xFF : 0; }

// The rule for a legal step. It has no branches, so that the compiler does many cells at once.
// GP_NEVER is stored as GP_STRICT and masked when read, since pruning needs to see the corners.
static void find_moves(const uint8_t *GP_RESTRICT ground, ptrdiff_t stride, int count,
                       gp_diagonal rule, uint8_t *GP_RESTRICT moves, uint8_t *GP_RESTRICT rough) {
  uint8_t one_will_do = all_if(rule >= GP_LOOSE), none_will_do = all_if(rule == GP_ALWAYS);
  for (int i = 0; i < count; i++) {
    const uint8_t *at = ground + i;
    const uint8_t around[8] = {at[1],  at[stride + 1],  at[stride],  at[stride - 1],
                               at[-1], at[-stride - 1], at[-stride], at[-stride + 1]};
    uint8_t legal = 0, uneven = 0;
    for (int d = 0; d < 8; d++) {
      uint8_t open = all_if(around[d]);
      uint8_t left = all_if(around[(d + 7) & 7]), right = all_if(around[(d + 1) & 7]);
      uint8_t passes =
          d & 1 ? (left & right) | ((left | right) & one_will_do) | none_will_do : 0xFF;
      legal |= (uint8_t)(open & passes & 1 << d);
      uneven |= (uint8_t)(open & all_if(around[d] != at[0]) & 1 << d);
    }
    moves[i] = legal;
    rough[i] = uneven & all_if(at[0]);
  }
}

// The corners of the bodies that overlap an area, and `margin` cells around them.
static gp_rect corners_over(const gp_mover *mover, gp_rect area, int margin) {
  int reach = mover->size - 1 + margin;
  gp_rect corners = {area.x0 - reach, area.y0 - reach, area.x1 + margin, area.y1 + margin};
  return gp_grid_clip(mover->grid, corners);
}

gp_rect gp_mover_affected(const gp_mover *mover, gp_rect area) {
  return corners_over(mover, area, 1);
}

static void mend_moves(gp_mover *mover, gp_rect area) {
  gp_rect cells = gp_mover_affected(mover, area);
  for (int y = cells.y0; y <= cells.y1; y++) {
    gp_cell first = gp_cell_at(mover->grid, cells.x0, y);
    find_moves(mover->ground + first, mover->grid->stride, cells.x1 - cells.x0 + 1, mover->diagonal,
               mover->moves + first, mover->rough + first);
  }
}

void gp_mover_mend(gp_mover *mover, gp_rect area) {
  gp_rect corners = corners_over(mover, area, 0);
  for (int y = corners.y0; y <= corners.y1; y++) rank_row(mover, corners.x0, corners.x1, y);
  mend_moves(mover, area);
}

void gp_mover_block(gp_mover *mover, gp_rect area) {
  gp_rect corners = corners_over(mover, area, 0);
  GP_EACH_CELL(cell, mover->grid, corners) {
    mover->ground[cell] = 0;
  }
  mend_moves(mover, area);
}

static void mend_change(void *mover, gp_rect area) { gp_mover_mend(mover, area); }

static void find_rank_range(gp_mover *mover) {
  uint32_t most = 0;
  mover->cheapest = mover->dearest = mover->commonest = 0;
  for (int id = 1; id <= mover->grid->terrain_count; id++) {
    uint8_t rank = mover->rank_of[id];
    if (!rank || !mover->grid->terrains[id].census) continue;
    if (!mover->cheapest || rank < mover->cheapest) mover->cheapest = rank;
    mover->dearest = GP_MAX(mover->dearest, rank);
    if (mover->grid->terrains[id].census > most) mover->commonest = rank;
    most = GP_MAX(most, mover->grid->terrains[id].census);
  }
}

bool gp_mover_catch_up(gp_mover *mover) {
  if (mover->seen == mover->grid->version) return true;
  if (!mover->ground && !make_tables(mover)) return false;
  gp_grid_changes(mover->grid, mover->seen, mend_change, mover);
  find_rank_range(mover);
  mover->seen = mover->grid->version;
  return true;
}

gp_cost gp_mover_quantum(const gp_mover *mover) {
  gp_cost quantum = mover->prices[mover->cheapest][0];
  for (int id = 1; id <= mover->grid->terrain_count; id++)
    for (int kind = 0; kind < 2 && mover->rank_of[id] && mover->grid->terrains[id].census; kind++)
      quantum = gp_common_divisor(quantum, mover->prices[mover->rank_of[id]][kind]);
  return quantum;
}

bool gp_mover_fits(const gp_mover *mover, gp_point at) {
  const gp_grid *grid = mover->grid;
  gp_rect body = gp_square(at, mover->size);
  if (body.x1 >= grid->width || body.y1 >= grid->height) return false;
  GP_EACH_CELL(cell, grid, body) {
    if (!mover->rank_of[grid->cells[cell]]) return false;
  }
  return true;
}

int gp_mover_step(const gp_mover *mover, gp_cell from, gp_cell to, gp_cost *cost) {
  int direction = gp_direction_between(mover->grid, from, to);
  bool walks = direction != GP_NO_DIRECTION && gp_neighbour(mover->grid, from, direction) == to &&
               (gp_moves(mover, from) & gp_move_bit(direction));
  *cost = walks ? gp_entry_cost(mover, to, direction) : GP_NO_COST;
  if (gp_links_touch(&mover->grid->links, GP_ENTRY, from) && mover->ground[to]) {
    const gp_link *link = gp_links_find(&mover->grid->links, from, to);
    if (link && link->cost < *cost) {
      *cost = link->cost;
      return GP_BY_LINK;
    }
  }
  return walks ? direction : GP_NO_DIRECTION;
}

gp_movement gp_movement_of(const gp_mover *mover) {
  gp_movement movement = {mover->diagonal, mover->size, mover->diagonal_cost, {0}};
  for (int terrain = 1; terrain <= mover->grid->terrain_count; terrain++)
    if (mover->rank_of[terrain]) movement.costs[terrain] = mover->costs[mover->rank_of[terrain]];
  return movement;
}
