#include "grid/chunk.h"

#include "base/forest.h"

// A row's unbroken stretch of open cells. Runs that touch form a tree, rooted at the earliest.
typedef struct run {
  uint32_t parent;
  uint8_t y, x0, x1;
} run;

static uint64_t open_bits(const uint8_t *ground, int count) {
  const uint64_t low_seven = 0x7F7F7F7F7F7F7F7FU;
  uint64_t bits = 0;
  // The last group may read past the row, into tables that are allocated with the ground.
  for (int x = 0; x < count; x += 8) {
    const uint8_t *at = ground + x;
    uint64_t bytes = (uint64_t)at[0] | (uint64_t)at[1] << 8 | (uint64_t)at[2] << 16 |
                     (uint64_t)at[3] << 24 | (uint64_t)at[4] << 32 | (uint64_t)at[5] << 40 |
                     (uint64_t)at[6] << 48 | (uint64_t)at[7] << 56;
    uint64_t nonzero = (((bytes & low_seven) + low_seven) | bytes) & ~low_seven;
    bits |= (nonzero * 0x0002040810204081U) >> 56 << x; // gathers each byte's top bit
  }
  return count < 64 ? bits & (((uint64_t)1 << count) - 1) : bits;
}

static void join(run *runs, uint16_t a, uint16_t b) {
  gp_forest_join((gp_forest){runs, sizeof *runs}, a, b);
}

static uint16_t find_runs(const gp_mover *mover, gp_rect area, run *runs) {
  // Under every other rule, a legal diagonal has a way round by two straight steps.
  int slack = mover->diagonal == GP_ALWAYS;
  uint16_t count = 0, above = 0;
  for (int y = area.y0; y <= area.y1; y++) {
    const uint8_t *ground = mover->ground + gp_cell_at(mover->grid, area.x0, y);
    uint64_t open = open_bits(ground, area.x1 - area.x0 + 1);
    uint64_t starts = open & ~(open << 1), ends = open & ~(open >> 1);
    uint16_t row_start = count;
    for (; starts; starts &= starts - 1, ends &= ends - 1, count++) {
      int x0 = gp_lowest_bit(starts), x1 = gp_lowest_bit(ends);
      runs[count] = (run){count, (uint8_t)(y - area.y0), (uint8_t)x0, (uint8_t)x1};
      while (above < row_start && runs[above].x1 + slack < x0) above++;
      for (uint16_t other = above; other < row_start && runs[other].x0 <= x1 + slack; other++)
        join(runs, other, count);
    }
    above = row_start;
  }
  return count;
}

// With fences or hexagons, adjacent open cells may not be connected. So each cell is a run of its
// own, joined to others by its two-way moves.
static uint16_t find_single_runs(const gp_mover *mover, gp_rect area, run *runs,
                                 gp_chunk_labels indices) {
  uint16_t count = 0;
  for (gp_point at = {0, area.y0}; at.y <= area.y1; at.y++)
    for (at.x = area.x0; at.x <= area.x1; at.x++) {
      gp_cell cell = gp_cell_at(mover->grid, at.x, at.y);
      uint8_t x = (uint8_t)(at.x - area.x0), y = (uint8_t)(at.y - area.y0);
      if (!mover->ground[cell]) continue;
      runs[count] = (run){count, y, x, x};
      unsigned two_way = gp_moves(mover, cell) & gp_moves_into(mover, cell);
      GP_EACH_MOVE(d, two_way & 0xF0) { // to earlier cells
        if (gp_rect_has(area, (gp_point){at.x + gp_dx[d], at.y + gp_dy[d]}))
          join(runs, indices[y + gp_dy[d]][x + gp_dx[d]], count);
      }
      indices[y][x] = count++;
    }
  return count;
}

static bool has_bars(const gp_mover *mover, gp_rect area) {
  uint8_t any = 0;
  GP_EACH_CELL(cell, mover->grid, area) any |= mover->bars[cell];
  return any;
}

uint32_t gp_chunk_label(const gp_mover *mover, gp_rect area, gp_chunk_labels labels) {
  run runs[GP_CHUNK_SIDE * GP_CHUNK_SIDE];
  bool is_irregular = mover->grid->hex || (mover->grid->fences.count && has_bars(mover, area));
  uint16_t count = is_irregular ? find_single_runs(mover, area, runs, labels)
                                : find_runs(mover, area, runs),
           patches = 0;
  for (uint16_t index = 0; index < count; index++) {
    const run *own = &runs[index], *parent = &runs[own->parent];
    uint16_t label = own == parent ? patches++ : labels[parent->y][parent->x0];
    for (int x = own->x0; x <= own->x1; x++) labels[own->y][x] = label;
  }
  return patches;
}
