#include "search/prepare/index.h"

enum { AS_IT_WAS, DEARER, CHEAPER };
enum { BLOCK_SIDE = 4 };

static uint32_t block_at(const gp_grid *grid, gp_point at) {
  return (uint32_t)(at.y / BLOCK_SIDE * (grid->width / BLOCK_SIDE + 1) + at.x / BLOCK_SIDE);
}

static uint32_t block_count(const gp_grid *grid) {
  return block_at(grid, (gp_point){grid->width, grid->height}) + 1;
}

gp_index *gp_index_new(const gp_grid *grid, const gp_rules *rules) {
  gp_index *index = gp_alloc(grid->memory, 1, sizeof *index);
  if (!index) return NULL;
  gp_memory *memory = &index->snapshot_memory.memory;
  gp_arena_init(&index->snapshot_memory, grid->memory);
  gp_arena_init(&index->table_memory, grid->memory);
  index->seen = grid->version;
  index->drift = gp_alloc(memory, grid->cell_count, 1);
  index->crossed = gp_alloc(memory, block_count(grid), sizeof *index->crossed);
  if (index->drift && index->crossed && gp_grid_copy(&index->snapshot, memory, grid))
    index->profile = gp_profile_get(&index->profiles, &index->snapshot, rules);
  if (index->profile) return index;
  gp_index_free(index);
  return NULL;
}

void gp_index_free(gp_index *index) {
  if (!index) return;
  gp_arena_clear(&index->table_memory);
  gp_arena_clear(&index->snapshot_memory);
  gp_free(index->snapshot_memory.parent, index);
}

uint64_t gp_index_overhead(const gp_grid *grid) {
  enum { STRUCTS = 1 << 16, PER_CELL = 7, PER_LINK = 56 };
  return STRUCTS +
         (uint64_t)grid->cell_count *
             (PER_CELL + (grid->links.marks ? 1U : 0) + (grid->fences.count ? 2U : 0)) +
         grid->cell_count / 16 + (uint64_t)block_count(grid) * 4 +
         (uint64_t)grid->links.all.count * PER_LINK;
}

void gp_index_note_sample(gp_index *index, int sample, const gp_path *path) {
  for (uint32_t i = 0, corner = 0; i < gp_path_length(path); i++)
    index->crossed[block_at(&index->snapshot, gp_path_at(path, i, &corner))] |= 1U << sample;
}

static void count_hits(gp_index *index, gp_cell cell, bool has_changed) {
  const gp_grid *grid = &index->snapshot;
  uint32_t change = has_changed ? 1 : UINT32_MAX;
  index->changed += change;
  GP_EACH_BIT(sample, index->crossed[block_at(grid, gp_point_of(grid, cell))]) {
    index->samples_hit -= index->hits[sample] != 0;
    index->hits[sample] += change;
    index->samples_hit += index->hits[sample] != 0;
  }
}

typedef struct comparison {
  gp_index *index;
  const gp_grid *grid;
} comparison;

static void compare_area(void *context, gp_rect area) {
  gp_index *index = ((comparison *)context)->index;
  const gp_grid *grid = ((comparison *)context)->grid;
  const uint8_t *rank_of = index->profile->mover.rank_of;
  GP_EACH_CELL(cell, grid, area) {
    uint8_t then = rank_of[index->snapshot.cells[cell]], now = rank_of[grid->cells[cell]];
    uint8_t drift = now == then ? AS_IT_WAS : gp_dearer_rank(now, then) == now ? DEARER : CHEAPER;
    uint8_t before = index->drift[cell];
    if (drift == before) continue;
    index->drift[cell] = drift;
    index->cheaper += (uint32_t)((drift == CHEAPER) - (before == CHEAPER));
    if (drift == AS_IT_WAS || before == AS_IT_WAS) count_hits(index, cell, drift != AS_IT_WAS);
  }
}

void gp_index_catch_up(gp_index *index, const gp_grid *grid) {
  gp_grid_changes(grid, index->seen, compare_area, &(comparison){index, grid});
  index->seen = grid->version;
}

static bool is_untouched(const gp_path *path, const gp_mover *then, const gp_mover *now) {
  const gp_grid *grid = now->grid;
  const gp_corner *corners = path->corners.items;
  for (const gp_corner *to = corners + 1; to < corners + path->corners.count; to++) {
    gp_cell cell = gp_cell_at(grid, to[-1].x, to[-1].y), end = gp_cell_at(grid, to->x, to->y);
    int direction = gp_direction(to->x - to[-1].x, to->y - to[-1].y);
    if (!now->ground[end] || gp_toll(now, end)) return false;
    while (!to->by_link && cell != end) {
      if (!(now->moves[cell] & gp_move_bit(direction))) return false;
      cell = gp_neighbour(grid, cell, direction);
      if (now->ground[cell] != then->ground[cell] || gp_toll(now, cell)) return false;
    }
  }
  return true;
}

gp_status gp_index_find(const gp_index *index, const gp_mover *mover, gp_lookup *lookup) {
  gp_status status = index->method->find(index->tables, lookup);
  if (status != GP_OK || (!index->changed && !mover->layer)) return status;
  return is_untouched(lookup->path, &index->profile->mover, mover) ? GP_OK : GP_UNREACHABLE;
}
