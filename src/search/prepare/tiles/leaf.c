// Finds the cheapest ways across a leaf, from GP_LANES of its vertices at once. It sweeps down and
// up until nothing changes, which needs no queue and no branches.
#include "search/prepare/tiles/relax.h"
#include "search/prepare/tiles/tiling.h"

typedef struct box {
  const gp_box_cell *cells; // the leaf's open ones, then its vertices
  int inner_count;
  int offsets[8];
  int32_t (*costs)[GP_LANES];
} box;

// A way may begin or end outside the leaf, but has no step between two such cells.
static gp_box_cell box_cell(const gp_tiles *tiles, const gp_tile *leaf, gp_cell cell) {
  const gp_mover *mover = tiles->mover;
  gp_point at = gp_point_of(mover->grid, cell);
  gp_box_cell made = {.place = gp_in_box(leaf, at)};
  bool is_inner = gp_rect_has(leaf->area, at);
  for (int d = 0; d < 8; d++) {
    bool has_step =
        gp_moves_into(mover, cell) & gp_move_bit(d) &&
        (is_inner || gp_rect_has(leaf->area, (gp_point){at.x + gp_dx[d], at.y + gp_dy[d]}));
    made.steps[d] = has_step ? gp_step_quanta(tiles, cell, d) : GP_FAR;
  }
  return made;
}

GP_INLINE int32_t lesser(int32_t a, int32_t b) { return a < b ? a : b; }

// The sweep has only just written `a`, so it is used last to shorten the dependency chain.
GP_INLINE void relax_cell(int32_t *GP_RESTRICT own, const int32_t *a, const int32_t *b,
                          const int32_t *c, const int32_t *d, const int32_t *steps,
                          int32_t *GP_RESTRICT changes) {
  GP_KEEP_LOOP
  for (int lane = 0; lane < GP_LANES; lane++) {
    int32_t least = lesser(lesser(own[lane], d[lane] + steps[3]),
                           lesser(c[lane] + steps[2], b[lane] + steps[1]));
    least = lesser(least, a[lane] + steps[0]);
    changes[lane] |= own[lane] ^ least;
    own[lane] = least;
  }
}

// Relaxes each cell from the four neighbours that the sweep has passed. True if any cost fell.
GP_INLINE bool sweep(const box *leaf, bool is_upward) {
  const int first = is_upward ? GP_EAST : GP_WEST;
  const int *offsets = leaf->offsets + first;
  int32_t changes[GP_LANES] = {0}, any = 0;
  for (int i = 0; i < leaf->inner_count; i++) {
    const gp_box_cell *cell = &leaf->cells[is_upward ? leaf->inner_count - 1 - i : i];
    relax_cell(leaf->costs[cell->place], leaf->costs[cell->place + offsets[0]],
               leaf->costs[cell->place + offsets[1]], leaf->costs[cell->place + offsets[2]],
               leaf->costs[cell->place + offsets[3]], cell->steps + first, changes);
  }
  for (int lane = 0; lane < GP_LANES; lane++) any |= changes[lane];
  return any;
}

// Writes the direction of a cell's best neighbour into the trails, and gives its costs.
GP_INLINE void mark_trails(const box *leaf, const gp_box_cell *cell, uint8_t *trails, size_t stride,
                           uint32_t lanes, int32_t least[GP_RESTRICT GP_LANES]) {
  int32_t best[GP_LANES];
  for (int lane = 0; lane < GP_LANES; lane++) {
    least[lane] = GP_FAR;
    best[lane] = GP_NO_DIRECTION;
  }
  for (int d = 0; d < 8; d++) {
    if (cell->steps[d] == GP_FAR) continue;
    const int32_t *from = leaf->costs[cell->place + leaf->offsets[d]], step = cell->steps[d];
    GP_KEEP_LOOP
    for (int lane = 0; lane < GP_LANES; lane++) {
      best[lane] = from[lane] + step < least[lane] ? d : best[lane];
      least[lane] = GP_MIN(least[lane], from[lane] + step);
    }
  }
  for (uint32_t lane = 0; lane < lanes; lane++)
    trails[lane * stride + (size_t)cell->place / 2] |= (uint8_t)(best[lane] << cell->place % 2 * 4);
}

// Solves for up to GP_LANES vertices, from `first` on. Returns how many sweeps it took.
GP_INLINE int solve_batch(const box *leaf, const gp_tile *tile, uint32_t first,
                          int32_t *crossings) {
  const gp_box_cell *vertices = leaf->cells + leaf->inner_count;
  uint32_t lanes = GP_MIN(tile->count - first, GP_LANES);
  for (int place = 0; place < gp_box_size(tile); place++) gp_fill_far(leaf->costs[place], GP_LANES);
  for (uint32_t lane = 0; lane < lanes; lane++) leaf->costs[vertices[first + lane].place][lane] = 0;
  int sweeps = 2;
  sweep(leaf, false);
  while (sweep(leaf, true) && sweep(leaf, false)) sweeps += 2;
  size_t stride = gp_trail_size(tile);
  int32_t least[GP_LANES];
  for (int i = 0; i < leaf->inner_count + (int)tile->count; i++) {
    mark_trails(leaf, &leaf->cells[i], tile->trails + first * stride, stride, lanes, least);
    for (uint32_t lane = 0; i >= leaf->inner_count && lane < lanes; lane++)
      crossings[(first + lane) * tile->count + (uint32_t)(i - leaf->inner_count)] = least[lane];
  }
  return sweeps;
}

GP_INLINE uint64_t solve(gp_tiling *job, const gp_tile *tile, int32_t *crossings) {
  const gp_mover *mover = job->tiles->mover;
  box leaf = {.cells = job->box, .costs = (int32_t(*)[GP_LANES])gp_align_lanes(job->box_costs)};
  for (int d = 0; d < 8; d++) leaf.offsets[d] = gp_dy[d] * gp_box_width(tile) + gp_dx[d];
  GP_EACH_CELL(cell, mover->grid, tile->area) {
    if (mover->ground[cell]) job->box[leaf.inner_count++] = box_cell(job->tiles, tile, cell);
  }
  for (uint32_t i = 0; i < tile->count; i++)
    job->box[leaf.inner_count + (int)i] = box_cell(job->tiles, tile, tile->cells[i]);
  int sweeps = 0;
  for (uint32_t first = 0; first < tile->count; first += GP_LANES)
    sweeps += 8 + solve_batch(&leaf, tile, first, crossings);
  return (uint64_t)leaf.inner_count * (20 + 4 * (uint64_t)sweeps);
}

GP_VECTORISED(uint64_t, gp_solve_leaf, solve,
              (gp_tiling * job, const gp_tile *leaf, int32_t *crossings), (job, leaf, crossings))
