#include "search/flood.h"

#include <string.h>

bool gp_scent_init(gp_scent *scent, gp_memory *memory, const gp_grid *grid, bool with_bends) {
  size_t count = grid->cell_count, bend_size = with_bends ? sizeof *scent->bends : 0;
  scent->strength = gp_alloc(memory, count, sizeof *scent->strength + bend_size + 1);
  if (!scent->strength) return false;
  scent->bends = with_bends ? (gp_cell *)(scent->strength + count) : NULL;
  scent->spread = (uint8_t *)(scent->strength + count) + count * bend_size;
  return true;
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

// What the loop reads, copied so that its stores can't be taken to change it.
typedef struct wave {
  gp_scent scent;
  gp_queue *queue;
  const gp_mover *mover;
  uint64_t top;
  gp_cost limit;
  gp_cell bend; // for the cells being marked
} wave;

GP_INLINE wave wave_of(gp_flood *flood) {
  return (wave){flood->scent, &flood->queue, flood->mover, flood->top, flood->limit, 0};
}

GP_INLINE bool mark(wave to, gp_cell cell, uint64_t strength, int direction) {
  if ((to.top - strength > to.limit) | (strength <= to.scent.strength[cell])) return false;
  to.scent.strength[cell] = strength;
  to.scent.spread[cell] = (uint8_t)direction;
  if (to.scent.bends) to.scent.bends[cell] = to.bend;
  return true;
}

GP_INLINE void reach(wave to, gp_cell cell, uint64_t strength, int direction) {
  if (mark(to, cell, strength, direction)) gp_queue_push(to.queue, to.top - strength, cell);
}

// Most cells only pass the flood straight on, so it runs through a few of them without queueing.
// That may mark a cell before its turn, but a cheaper way will then mark it again.
GP_INLINE uint32_t run(wave to, gp_cell cell, uint64_t strength, int direction, gp_cost price) {
  const gp_cell offset = (gp_cell)to.mover->grid->offsets[direction];
  for (uint32_t length = 0;; length++) {
    cell += offset;
    strength -= price;
    if (!mark(to, cell, strength, direction)) return length;
    unsigned ways = gp_ways_on(to.mover, cell, direction);
    if (ways == gp_move_bit(direction) && length < GP_LONGEST_RUN) continue;
    if (ways) gp_queue_push(to.queue, to.top - strength, cell);
    return length;
  }
}

void gp_flood_start(gp_flood *flood, gp_memory *memory, const gp_profile *profile, gp_scent scent,
                    uint64_t top, gp_cost limit, const gp_cells *sources) {
  flood->mover = &profile->mover;
  flood->scent = scent;
  flood->top = top;
  flood->limit = limit;
  flood->running = true;
  gp_queue_reset(&flood->queue, memory, profile->links.least_step, 0);
  wave to = wave_of(flood);
  for (uint32_t i = 0; i < sources->count; i++) {
    to.bend = sources->items[i];
    reach(to, to.bend, top, GP_NO_DIRECTION);
  }
}

// A way keeps its course through the moves that it would also make in the open.
GP_INLINE gp_cell bend_beyond(wave to, gp_cell cell, int direction) {
  if (!to.scent.bends) return 0;
  int spread = to.scent.spread[cell];
  bool keeps_course =
      spread < GP_NO_DIRECTION && to.mover->onward[spread][GP_ALL_MOVES] & gp_move_bit(direction);
  return keeps_course ? to.scent.bends[cell] : cell;
}

// Returns how many cells it has run through.
GP_INLINE uint32_t expand(wave to, gp_cell cell, uint64_t strength) {
  const gp_mover *mover = to.mover;
  // Walkers come the other way, so it is this cell that each of these steps enters.
  const gp_cost *price = mover->prices[mover->ground[cell]];
  unsigned moves = gp_onward_moves(mover, cell, to.scent.spread[cell]);
  unsigned runs = mover->rough[cell] ? 0 : moves & GP_STRAIGHT_MOVES;
  uint32_t passed = 0;
  GP_EACH_MOVE(direction, runs) {
    to.bend = bend_beyond(to, cell, direction);
    passed += run(to, cell, strength, direction, price[0]);
  }
  GP_EACH_MOVE(direction, moves & ~runs) {
    to.bend = bend_beyond(to, cell, direction);
    reach(to, gp_neighbour(mover->grid, cell, direction), strength - price[direction & 1],
          direction);
  }
  GP_EACH_LINK(link, &mover->grid->links, GP_EXIT, cell) {
    to.bend = link->ends[GP_ENTRY];
    if (mover->ground[to.bend]) reach(to, to.bend, strength - link->cost, GP_BY_LINK);
  }
  return passed;
}

GP_INLINE bool spread(gp_flood *flood, wave to, uint64_t *allowance) {
  uint64_t done = 0, allowed = *allowance;
  gp_entry entry;
  while (done < allowed) {
    if (!gp_queue_pop(to.queue, &entry)) {
      flood->running = false;
      break;
    }
    if (to.scent.strength[entry.item] == to.top - entry.key)
      done += 1 + expand(to, entry.item, to.top - entry.key) / 2;
  }
  *allowance -= GP_MIN(done, allowed);
  return !flood->queue.failed;
}

// The compiler makes a loop for each branch, so that a field pays nothing for bends.
bool gp_flood_run(gp_flood *flood, uint64_t *allowance) {
  wave to = wave_of(flood);
  if (to.scent.bends) return spread(flood, to, allowance);
  to.scent.bends = NULL;
  return spread(flood, to, allowance);
}
