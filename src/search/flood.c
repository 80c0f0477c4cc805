#include "search/flood.h"

#include <string.h>

bool gp_scent_init(gp_scent *scent, gp_memory *memory, const gp_grid *grid) {
  scent->strength = gp_alloc(memory, grid->cell_count, sizeof *scent->strength + 1);
  if (scent->strength) scent->spread = (uint8_t *)(scent->strength + grid->cell_count);
  return scent->strength;
}

void gp_scent_clear(gp_scent *scent, const gp_grid *grid) {
  memset(scent->strength, 0, grid->cell_count * sizeof *scent->strength);
}

void gp_scent_free(gp_scent *scent, gp_memory *memory) { gp_free(memory, scent->strength); }

gp_cell gp_scent_next(gp_scent scent, const gp_mover *mover, gp_cell cell) {
  int spread = scent.spread[cell];
  if (spread < GP_NO_DIRECTION) {
    int back = gp_turn(spread, 4);
    return mover->moves[cell] & gp_move_bit(back) ? gp_neighbour(mover->grid, cell, back) : 0;
  }
  if (spread == GP_NO_DIRECTION) return 0;
  GP_EACH_LINK(link, &mover->grid->links, GP_ENTRY, cell) {
    gp_cell exit = link->ends[GP_EXIT];
    if (mover->ground[exit] && scent.strength[exit] >= scent.strength[cell] + link->cost)
      return exit;
  }
  return 0;
}

GP_INLINE void reach(gp_flood *flood, gp_cell cell, gp_cost cost, int direction) {
  uint64_t strength = flood->top - cost;
  if ((cost > flood->limit) | (strength <= flood->scent.strength[cell])) return;
  flood->scent.strength[cell] = strength;
  gp_queue_push(&flood->queue, cost, cell);
  flood->scent.spread[cell] = (uint8_t)direction;
}

void gp_flood_start(gp_flood *flood, gp_memory *memory, const gp_profile *profile, gp_scent scent,
                    uint64_t top, gp_cost limit, const gp_cells *sources) {
  flood->mover = &profile->mover;
  flood->scent = scent;
  flood->top = top;
  flood->limit = limit;
  flood->running = true;
  gp_queue_reset(&flood->queue, memory, profile->links.least_step, 0);
  for (uint32_t i = 0; i < sources->count; i++) reach(flood, sources->items[i], 0, GP_NO_DIRECTION);
}

bool gp_flood_run(gp_flood *flood, uint64_t *allowance) {
  const gp_mover *mover = flood->mover;
  const gp_grid *grid = mover->grid;
  uint64_t left = *allowance;
  gp_entry entry;
  while (left) {
    if (!gp_queue_pop(&flood->queue, &entry)) {
      flood->running = false;
      break;
    }
    gp_cell cell = entry.item;
    if (flood->scent.strength[cell] != flood->top - entry.key) continue;
    left--;
    // Walkers come the other way, so it is this cell that each of these steps enters.
    const gp_cost *price = mover->prices[mover->ground[cell]];
    GP_EACH_MOVE(direction, gp_onward_moves(mover, cell, flood->scent.spread[cell])) {
      reach(flood, gp_neighbour(grid, cell, direction), entry.key + price[direction & 1],
            direction);
    }
    GP_EACH_LINK(link, &grid->links, GP_EXIT, cell) {
      if (mover->ground[link->ends[GP_ENTRY]])
        reach(flood, link->ends[GP_ENTRY], entry.key + link->cost, GP_BY_LINK);
    }
  }
  *allowance = left;
  return !flood->queue.failed;
}
