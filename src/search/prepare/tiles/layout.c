// Cuts the grid into tiles and lists their vertices, which tells what the rest would cost.
#include <string.h>

#include "search/prepare/tiles/relax.h"
#include "search/prepare/tiles/tiling.h"

gp_stage_result gp_count_open_cells(gp_build *build) {
  gp_tiling *job = build->state;
  const gp_mover *mover = job->tiles->mover;
  gp_rect row = {0, (int)build->turn, mover->grid->width - 1, (int)build->turn};
  uint32_t in_row = 0;
  GP_EACH_CELL(cell, mover->grid, row) {
    in_row += mover->ground[cell] != 0;
    job->open_before[cell] = job->open_before[gp_neighbour(mover->grid, cell, GP_NORTH)] + in_row;
  }
  build->effort += 4 * (uint64_t)mover->grid->width;
  return gp_next_turn(build, (uint32_t)mover->grid->height);
}

GP_INLINE uint32_t open_in(const gp_tiling *job, gp_rect area) {
  const gp_grid *grid = job->tiles->mover->grid;
  const uint32_t *before = job->open_before;
  return before[gp_cell_at(grid, area.x1, area.y1)] -
         before[gp_cell_at(grid, area.x1, area.y0 - 1)] -
         before[gp_cell_at(grid, area.x0 - 1, area.y1)] +
         before[gp_cell_at(grid, area.x0 - 1, area.y0 - 1)];
}

typedef struct split {
  gp_rect cut, halves[2];
} split;

GP_INLINE split split_at(gp_rect area, bool by_row, int line) {
  split parts = {area, {area, area}};
  *(by_row ? &parts.cut.y0 : &parts.cut.x0) = *(by_row ? &parts.cut.y1 : &parts.cut.x1) = line;
  *(by_row ? &parts.halves[0].y1 : &parts.halves[0].x1) = line - 1;
  *(by_row ? &parts.halves[1].y0 : &parts.halves[1].x0) = line + 1;
  return parts;
}

// A good cut has few open cells, and halves of about one weight.
static split best_split(const gp_tiling *job, gp_rect area, bool weighs_all_cells) {
  split best = {0};
  double least = INFINITY;
  for (int by_row = 0; by_row < 2; by_row++)
    for (int line = (by_row ? area.y0 : area.x0) + 1; line < (by_row ? area.y1 : area.x1); line++) {
      split parts = split_at(area, by_row, line);
      double weights[2];
      for (int half = 0; half < 2; half++)
        weights[half] = 0.01 + (weighs_all_cells ? (double)gp_rect_area(parts.halves[half])
                                                 : open_in(job, parts.halves[half]));
      double sum = weights[0] + weights[1];
      double score = (open_in(job, parts.cut) + 1) * sum * sum / (weights[0] * weights[1]);
      if (score < least) best = parts;
      least = GP_MIN(least, score);
    }
  return best;
}

gp_stage_result gp_cut_tile(gp_build *build) {
  enum { BYTES_PER_TILE = 400 };
  gp_tiling *job = build->state;
  gp_rect area = job->all.items[build->turn].area;
  uint32_t open = open_in(job, area);
  if (open > job->leaf_cells || (open && gp_rect_area(gp_rect_grow(area, 1)) > job->leaf_box)) {
    split parts = best_split(job, area, open <= job->leaf_cells);
    job->all.items[build->turn].cut = parts.cut;
    for (int half = 0; half < 2; half++) {
      job->all.items[build->turn].halves[half] = job->all.count;
      gp_tile tile = {parts.halves[half], GP_EMPTY_RECT, .parent = build->turn};
      if (!GP_PUSH(build->scratch, job->all, tile)) return GP_STAGE_NO_MEMORY;
    }
    build->effort += 20 * (uint64_t)(area.x1 - area.x0 + area.y1 - area.y0);
  }
  if (job->all.count == 1 || !gp_claim_room(build, BYTES_PER_TILE)) return GP_STAGE_GIVES_UP;
  return gp_next_turn(build, job->all.count);
}

gp_stage_result gp_place_link(gp_build *build) {
  gp_tiling *job = build->state;
  const gp_mover *mover = job->tiles->mover;
  const gp_tile *all = job->all.items;
  if (build->turn == mover->grid->links.all.count) return GP_STAGE_DONE;
  const gp_cell *ends = mover->grid->links.all.items[build->turn].ends;
  if (!mover->ground[ends[GP_ENTRY]] || !mover->ground[ends[GP_EXIT]]) return GP_STAGE_GOES_ON;
  uint32_t owner = gp_common_tile(all, gp_home_of(all, gp_point_of(mover->grid, ends[GP_ENTRY])),
                                  gp_home_of(all, gp_point_of(mover->grid, ends[GP_EXIT])));
  if (gp_is_leaf(&all[owner])) owner = all[owner].parent;
  for (int end = GP_ENTRY; end <= GP_EXIT; end++)
    if (!job->owners[ends[end]] || owner < job->owners[ends[end]])
      job->owners[ends[end]] = owner + 1;
  build->effort += 200;
  return GP_STAGE_GOES_ON;
}

// Adds the tile's vertices from within it: those that it owns, or those that a larger tile does.
static bool list_inner(gp_build *build, bool own) {
  gp_tiling *job = build->state;
  const gp_mover *mover = job->tiles->mover;
  const gp_tile *tile = &job->all.items[job->tile];
  gp_rect cells = gp_is_leaf(tile) ? tile->area : tile->cut;
  if (!open_in(job, cells)) cells = GP_EMPTY_RECT;
  GP_EACH_CELL(cell, mover->grid, cells) {
    uint32_t owner = job->owners[cell];
    bool is_vertex = mover->ground[cell] && (owner || !gp_is_leaf(tile));
    if (is_vertex && (!owner || owner == job->tile + 1) == own &&
        !GP_PUSH(build->scratch, job->vertices, cell))
      return false;
  }
  for (int i = 0; i < 2 && !gp_is_leaf(tile); i++) {
    const gp_tile *half = &job->all.items[tile->halves[i]];
    for (const gp_cell *cell = half->cells + half->own; cell < half->cells + half->count; cell++)
      if (gp_rect_has(half->area, gp_point_of(mover->grid, *cell)) &&
          (job->owners[*cell] == job->tile + 1) == own &&
          !GP_PUSH(build->scratch, job->vertices, *cell))
        return false;
  }
  return true;
}

static bool has_step_into(const gp_mover *mover, gp_point at, gp_rect area) {
  gp_cell cell = gp_cell_at(mover->grid, at.x, at.y);
  GP_EACH_MOVE(direction,
               mover->ground[cell] ? gp_moves(mover, cell) | gp_moves_into(mover, cell) : 0) {
    if (gp_rect_has(area, (gp_point){at.x + gp_dx[direction], at.y + gp_dy[direction]}))
      return true;
  }
  return false;
}

static bool list_ring(gp_build *build) {
  gp_tiling *job = build->state;
  const gp_mover *mover = job->tiles->mover;
  gp_rect area = job->all.items[job->tile].area, ring = gp_rect_grow(area, 1);
  gp_point at = {ring.x0, ring.y0};
  for (int direction = GP_EAST; direction < 8; direction += 2)
    for (gp_point next;
         gp_rect_has(ring, next = (gp_point){at.x + gp_dx[direction], at.y + gp_dy[direction]});
         at = next)
      if (has_step_into(mover, at, area) &&
          !GP_PUSH(build->scratch, job->vertices, gp_cell_at(mover->grid, at.x, at.y)))
        return false;
  return true;
}

static bool keep_vertices(gp_build *build, gp_tile *tile) {
  gp_tiling *job = build->state;
  tile->cells = gp_alloc(build->kept, tile->count, sizeof(gp_cell) + 3 * sizeof(uint16_t));
  if (!tile->cells) return false;
  tile->in_parent = (uint16_t *)(tile->cells + tile->count);
  memset(tile->in_parent, 0xFF, 3 * sizeof(uint16_t) * tile->count);
  for (uint32_t i = 0; i < tile->count; i++)
    job->places[tile->cells[i] = job->vertices.items[i]] = (uint16_t)i;
  for (int i = 0; i < 2 && !gp_is_leaf(tile); i++) {
    const gp_tile *half = &job->all.items[tile->halves[i]];
    tile->in_half[i] = tile->in_parent + (size_t)(i + 1) * tile->count;
    for (uint32_t vertex = half->own; vertex < half->count; vertex++)
      tile->in_half[i][half->in_parent[vertex] = job->places[half->cells[vertex]]] =
          (uint16_t)vertex;
  }
  for (uint32_t i = 0; i < tile->count; i++) job->places[tile->cells[i]] = 0;
  return true;
}

gp_stage_result gp_list_vertices(gp_build *build) {
  enum { COSTS_PER_EFFORT = 14, LEAF_EFFORT_PER_CELL = 40 };
  gp_tiling *job = build->state;
  job->tile =
      build->turn ? gp_next_tile(job->all.items, job->tile) : gp_first_tile(job->all.items, 0);
  gp_tile *tile = &job->all.items[job->tile];
  job->vertices.count = 0;
  if (!list_inner(build, true)) return GP_STAGE_NO_MEMORY;
  tile->own = job->vertices.count;
  if (!list_ring(build) || !list_inner(build, false)) return GP_STAGE_NO_MEMORY;
  tile->count = job->vertices.count;
  job->most_vertices = GP_MAX(job->most_vertices, tile->count);
  build->effort += 500 + 40 * (uint64_t)tile->count;

  uint64_t open = open_in(job, tile->area);
  uint64_t costs = 2 * ((uint64_t)gp_block_start(tile, gp_whole_lanes(tile->count)) + tile->own);
  uint64_t trails = gp_is_leaf(tile) && open ? tile->count * gp_trail_size(tile) : 0;
  job->lookup_effort +=
      open * (gp_is_leaf(tile) ? open * LEAF_EFFORT_PER_CELL : costs / COSTS_PER_EFFORT);
  if (tile->count >= GP_NOT_LISTED ||
      !gp_claim_room(build, 10 * (uint64_t)tile->count + 4 * costs + trails))
    return GP_STAGE_GIVES_UP;
  if (!keep_vertices(build, tile)) return GP_STAGE_NO_MEMORY;
  if (job->tile) return GP_STAGE_GOES_ON;
  uint64_t mean_effort = job->lookup_effort / GP_MAX(open, 1);
  return mean_effort > build->to_beat ? GP_STAGE_GIVES_UP : GP_STAGE_DONE;
}
