#include "search/flood.h"

#include "search/wave.h"

GP_INLINE gp_wave wave_of(gp_flood *flood) {
  return (gp_wave){.queue = &flood->queue,
                   .mover = &flood->profile->mover,
                   .top = flood->top,
                   .least = flood->top - flood->limit,
                   .scent = flood->scent,
                   .jumps = (const uint8_t(*)[4])flood->profile->jumps.entries};
}

void gp_flood_start(gp_flood *flood, gp_memory *memory, const gp_profile *profile, gp_scent scent,
                    uint64_t top, gp_cost limit, const gp_cells *sources) {
  flood->profile = profile;
  flood->scent = scent;
  flood->top = top;
  flood->limit = limit;
  flood->running = true;
  gp_queue_reset(&flood->queue, memory, profile->links.least_step, 0);
  gp_wave to = wave_of(flood);
  for (uint32_t i = 0; i < sources->count; i++) {
    to.bend = sources->items[i];
    gp_wave_reach(to, to.bend, top, 0, GP_NO_DIRECTION);
  }
}

void gp_flood_offer(gp_flood *flood, gp_cell cell, gp_cost cost) {
  gp_wave_reach(wave_of(flood), cell, flood->top, cost, GP_NO_DIRECTION);
  flood->running = true;
}

GP_NOINLINE bool gp_hex_keeps_course(const gp_grid *grid, gp_cell bend, gp_cell cell,
                                     int direction) {
  gp_rect there = gp_body(grid, bend, 1);
  return gp_hex_steps(grid, there, gp_body(grid, gp_neighbour(grid, cell, direction), 1)) >
         gp_hex_steps(grid, there, gp_body(grid, cell, 1));
}

GP_INLINE bool spread(gp_flood *flood, gp_wave to, uint64_t *allowance) {
  if (!gp_wave_spread(to, allowance)) flood->running = false;
  return !flood->queue.failed;
}

// Each call of `spread` is inlined and specialised, so a flood pays only for the features it uses.
// Assigning NULL to `bends` makes it a compile-time constant.
GP_INLINE bool spread_plainly(gp_flood *flood, uint64_t *allowance) {
  gp_wave to = wave_of(flood);
  to.scent.bends = NULL;
  to.is_plain = true;
  return spread(flood, to, allowance);
}

GP_INLINE bool spread_anywhere(gp_flood *flood, uint64_t *allowance) {
  gp_wave to = wave_of(flood);
  if (to.scent.bends) return spread(flood, to, allowance);
  to.scent.bends = NULL;
  return spread(flood, to, allowance);
}

static bool run_plainly(gp_flood *flood, uint64_t *allowance);
static bool run_anywhere(gp_flood *flood, uint64_t *allowance);
GP_VECTORISED(bool, run_plainly, spread_plainly, (gp_flood * flood, uint64_t *allowance),
              (flood, allowance))
GP_VECTORISED(bool, run_anywhere, spread_anywhere, (gp_flood * flood, uint64_t *allowance),
              (flood, allowance))

bool gp_flood_run(gp_flood *flood, uint64_t *allowance) {
  const gp_mover *mover = &flood->profile->mover;
  bool is_plain = !flood->scent.bends && gp_mover_is_smooth(mover) && !mover->grid->links.all.count;
  return is_plain ? run_plainly(flood, allowance) : run_anywhere(flood, allowance);
}
