#include "search/flood.h"

#include <string.h>

// A field's flood keeps no directions by cell, so each stands above its cell in the queue.
enum { DIRECTION_SHIFT = 28 };

bool gp_scent_init(gp_scent *scent, gp_memory *memory, const gp_grid *grid, bool with_ways) {
  size_t count = grid->cell_count, way_size = with_ways ? sizeof *scent->bends + 1 : 0;
  scent->strength = gp_alloc(memory, count, sizeof *scent->strength + way_size);
  if (!scent->strength) return false;
  scent->bends = with_ways ? (gp_cell *)(scent->strength + count) : NULL;
  scent->spread = with_ways ? (uint8_t *)(scent->bends + count) : NULL;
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
    if (mover->ground[exit] &&
        scent.strength[exit] >= scent.strength[cell] + gp_link_cost(mover, link))
      return exit;
  }
  return 0;
}

// What the loop reads, copied so that its stores can't be taken to change it.
typedef struct wave {
  gp_scent scent;
  gp_queue *queue;
  const gp_mover *mover;
  const uint8_t (*jumps)[4];
  uint64_t top, least; // the strengths that it may write
  gp_cell bend;        // for the cells being marked
  bool is_plain;       // the ground is smooth, and has no links
} wave;

GP_INLINE wave wave_of(gp_flood *flood) {
  const gp_profile *profile = flood->profile;
  return (wave){flood->scent,
                &flood->queue,
                &profile->mover,
                (const uint8_t(*)[4])profile->jumps.entries,
                flood->top,
                flood->top - flood->limit,
                0,
                false};
}

GP_INLINE bool mark(wave to, gp_cell cell, uint64_t strength, int direction) {
  if (strength <= to.scent.strength[cell]) return false;
  to.scent.strength[cell] = strength;
  if (!to.scent.bends) return true;
  to.scent.spread[cell] = (uint8_t)direction;
  to.scent.bends[cell] = to.bend;
  return true;
}

GP_INLINE void enqueue(wave to, gp_cell cell, uint64_t strength, int direction) {
  gp_queue_push(to.queue, to.top - strength,
                to.scent.bends ? cell : cell | (gp_cell)direction << DIRECTION_SHIFT);
}

GP_INLINE void reach(wave to, gp_cell cell, uint64_t from, gp_cost price, int direction) {
  if (from - to.least >= price && mark(to, cell, from - price, direction))
    enqueue(to, cell, from - price, direction);
}

// Most cells only pass the flood straight on, so it runs through a few of them without queueing.
// That may mark a cell before its turn, but a cheaper way will then mark it again.
GP_INLINE uint32_t run(wave to, gp_cell cell, uint64_t strength, int direction, gp_cost price) {
  const gp_cell offset = (gp_cell)to.mover->grid->offsets[direction];
  const uint32_t jump = to.jumps[cell][direction / 2];
  uint32_t steps = GP_MIN(jump / 2, to.scent.bends ? GP_LONGEST_RUN + 1 : GP_JUMP_FAR_DISTANCE);
  bool goes_on = (jump & GP_JUMP_TURNS) | (steps < jump / 2);
  if (strength - to.least < steps * price) {
    steps = (uint32_t)((strength - to.least) / price);
    goes_on = false;
  }
  for (uint32_t length = 0; length < steps; length++)
    if (!mark(to, cell += offset, strength -= price, direction)) return length;
  if (goes_on) enqueue(to, cell, strength, direction);
  return steps - (steps > 0);
}

void gp_flood_start(gp_flood *flood, gp_memory *memory, const gp_profile *profile, gp_scent scent,
                    uint64_t top, gp_cost limit, const gp_cells *sources) {
  flood->profile = profile;
  flood->scent = scent;
  flood->top = top;
  flood->limit = limit;
  flood->running = true;
  gp_queue_reset(&flood->queue, memory, profile->links.least_step, 0);
  wave to = wave_of(flood);
  for (uint32_t i = 0; i < sources->count; i++) {
    to.bend = sources->items[i];
    reach(to, to.bend, top, 0, GP_NO_DIRECTION);
  }
}

void gp_flood_offer(gp_flood *flood, gp_cell cell, gp_cost cost) {
  reach(wave_of(flood), cell, flood->top, cost, GP_NO_DIRECTION);
  flood->running = true;
}

static GP_NOINLINE bool hex_keeps_course(const gp_grid *grid, gp_cell bend, gp_cell cell,
                                         int direction) {
  gp_rect there = gp_body(grid, bend, 1);
  return gp_hex_steps(grid, there, gp_body(grid, gp_neighbour(grid, cell, direction), 1)) >
         gp_hex_steps(grid, there, gp_body(grid, cell, 1));
}

// A way keeps its course through the moves that it would also make in the open.
GP_INLINE gp_cell bend_beyond(wave to, gp_cell cell, int direction) {
  if (!to.scent.bends) return 0;
  int spread = to.scent.spread[cell];
  if (to.mover->grid->hex)
    return hex_keeps_course(to.mover->grid, to.scent.bends[cell], cell, direction)
               ? to.scent.bends[cell]
               : cell;
  bool keeps_course =
      spread < GP_NO_DIRECTION && to.mover->onward[spread][GP_ALL_MOVES] & gp_move_bit(direction);
  return keeps_course ? to.scent.bends[cell] : cell;
}

// Returns how many cells it has run through.
GP_INLINE uint32_t expand(wave to, gp_cell cell, uint64_t strength, int arrival) {
  const gp_mover *mover = to.mover;
  // Walkers come the other way, so it is this cell that each of these steps enters.
  const gp_cost *prices = mover->prices[to.is_plain ? mover->cheapest : mover->ground[cell]];
  const gp_cost toll = to.is_plain ? 0 : gp_toll(mover, cell);
  const gp_price price = {prices[0] + toll, prices[1] + toll};
  unsigned moves = to.is_plain ? mover->onward[arrival][mover->moves[cell]]
                               : gp_backward_moves(mover, cell, arrival);
  unsigned runs = !to.is_plain && mover->rough[cell] ? 0 : moves & gp_jump_moves(mover);
  uint32_t passed = 0;
  GP_EACH_MOVE(direction, runs) {
    to.bend = bend_beyond(to, cell, direction);
    passed += run(to, cell, strength, direction, price[0]);
  }
  GP_EACH_MOVE(direction, moves & ~runs) {
    to.bend = bend_beyond(to, cell, direction);
    reach(to, gp_neighbour(mover->grid, cell, direction), strength, price[direction & 1],
          direction);
  }
  if (to.is_plain) return passed;
  GP_EACH_LINK(link, &mover->grid->links, GP_EXIT, cell) {
    to.bend = link->ends[GP_ENTRY];
    if (mover->ground[to.bend]) reach(to, to.bend, strength, link->cost + toll, GP_BY_LINK);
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
    gp_cell cell = entry.item & ((1U << DIRECTION_SHIFT) - 1);
    if (to.scent.strength[cell] != to.top - entry.key) continue;
    int arrival = to.scent.bends ? to.scent.spread[cell] : (int)(entry.item >> DIRECTION_SHIFT);
    done += 1 + expand(to, cell, to.top - entry.key, arrival) / 2;
  }
  *allowance -= GP_MIN(done, allowed);
  return !flood->queue.failed;
}

// The compiler makes a loop for each branch, so that a field pays nothing for what it lacks.
GP_INLINE bool spread_either(gp_flood *flood, uint64_t *allowance) {
  wave to = wave_of(flood);
  if (to.scent.bends) return spread(flood, to, allowance);
  to.scent.bends = NULL;
  if (!gp_mover_is_smooth(to.mover) || to.mover->grid->links.all.count)
    return spread(flood, to, allowance);
  to.is_plain = true;
  return spread(flood, to, allowance);
}

GP_VECTORISED(bool, gp_flood_run, spread_either, (gp_flood * flood, uint64_t *allowance),
              (flood, allowance))
