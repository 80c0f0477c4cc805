#include "search/field.h"

#include <string.h>

#include "search/mend.h"

// The highest cost limit. It leaves room in 64 bits for one more step, and for the next flood's
// top.
#define MOST_COST 1.75e19

bool gp_field_init(gp_field *field, gp_map *map, gp_profile *profile, double max_distance) {
  *field =
      (gp_field){.map = map, .profile = gp_profile_retain(profile), .max_distance = max_distance};
  return gp_scent_init(&field->scent, map->grid.memory, &map->grid, false);
}

bool gp_field_init_away(gp_field *field, const gp_field *toward, double factor) {
  if (!gp_field_init(field, toward->map, toward->profile, toward->max_distance) ||
      !GP_RESERVE(field->map->grid.memory, field->sources, toward->sources.count))
    return false;
  for (uint32_t i = 0; i < toward->sources.count; i++)
    field->sources.items[i] = toward->sources.items[i];
  field->sources.count = toward->sources.count;
  field->least_goal_cost = toward->least_goal_cost;
  memcpy(field->factors, toward->factors, sizeof field->factors);
  field->factors[toward->factor_count] = factor;
  field->factor_count = toward->factor_count + 1;
  return true;
}

void gp_field_free(gp_field *field) {
  gp_memory *memory = field->map->grid.memory;
  gp_queue_free(&field->flood.queue);
  gp_scent_free(&field->scent, memory);
  gp_free(memory, field->sources.items);
  for (size_t i = 0; i < GP_COUNT(field->scratch); i++) gp_free(memory, field->scratch[i].items);
  gp_profile_release(field->profile);
}

bool gp_field_set_goals(gp_field *field, gp_goals goals, double least_cost) {
  const gp_grid *grid = &field->map->grid;
  if (!GP_RESERVE(grid->memory, field->sources, goals.count)) return false;
  for (uint32_t i = 0; i < goals.count; i++)
    field->sources.items[i] = (gp_source){gp_cell_at(grid, goals.bodies[i].x0, goals.bodies[i].y0),
                                          goals.handicaps ? goals.handicaps[i] : 0};
  field->sources.count = goals.count;
  field->least_goal_cost = least_cost;
  field->seen = (gp_seen){0};
  return true;
}

// An upper bound on the cost of any path that the field must cover.
static gp_cost limit_of(const gp_field *field) {
  const gp_mover *mover = &field->profile->mover;
  double step = gp_from_cost(mover->prices[mover->dearest][1]), heaviest = 0;
  if (mover->grid->links.all.count) step = GP_MAX(step, GP_MAX_COST);
  if (mover->layer) step += gp_most_toll(mover->grid);
  for (uint32_t i = 0; i < field->sources.count; i++)
    heaviest = GP_MAX(heaviest, gp_from_cost(field->sources.items[i].handicap));
  double most = GP_MIN(field->max_distance - field->least_goal_cost,
                       step * mover->grid->cell_count + heaviest);
  return (gp_cost)GP_MIN(GP_MAX(most, 0) * GP_UNIT + 0.5, MOST_COST);
}

static void start_flood(gp_field *field, gp_cost limit) {
  gp_flood_start(&field->flood, field->map->grid.memory, field->profile, field->scent,
                 field->flood.top + limit + 2, limit, &(gp_cells){0});
}

static void offer_sources(gp_field *field) {
  for (uint32_t i = 0; i < field->sources.count && field->least_goal_cost <= field->max_distance;
       i++) {
    gp_source source = field->sources.items[i];
    if (field->profile->mover.ground[source.cell])
      gp_flood_offer(&field->flood, source.cell, source.handicap);
  }
}

static void restart(gp_field *field) {
  gp_cost limit = limit_of(field);
  if (field->flood.top >= UINT64_MAX - limit - 2) {
    gp_scent_clear(&field->scent, &field->map->grid);
    field->flood.top = 0;
  }
  start_flood(field, limit);
  field->base = field->least_goal_cost;
  field->work = 0;
}

GP_INLINE bool has_better_step(const gp_flood *flood, gp_cell cell) {
  const gp_mover *mover = &flood->profile->mover;
  GP_EACH_MOVE(direction, gp_moves(mover, cell)) {
    gp_cell next = gp_neighbour(mover->grid, cell, direction);
    if (gp_flood_cost(flood, next) <
        gp_flood_cost(flood, cell) -
            GP_MIN(gp_entry_cost(mover, next, direction), gp_flood_cost(flood, cell)))
      return true;
  }
  return false;
}

// Turns the field into a flee map. Each reached cell becomes a source, with the least handicap for
// the farthest. Only those that no neighbour improves need queueing. Unreached cells get a strength
// above the top, so that the flood never enters them.
static bool invert(gp_field *field, double factor) {
  const gp_grid *grid = &field->map->grid;
  gp_flood *flood = &field->flood;
  uint64_t *strength = field->scent.strength, allowance = UINT64_MAX;
  if (!gp_flood_run(flood, &allowance)) return false;
  gp_cost farthest = 0, old_limit = flood->limit, old_top = flood->top;
  for (gp_cell cell = 0; cell < grid->cell_count; cell++)
    if (old_top - strength[cell] <= old_limit)
      farthest = GP_MAX(farthest, old_top - strength[cell]);
  gp_cost limit = (gp_cost)GP_MIN((double)farthest * factor + 1, MOST_COST);
  flood->top = 0;
  start_flood(field, limit);
  for (gp_cell cell = 0; cell < grid->cell_count; cell++) {
    gp_cost cost = old_top - strength[cell];
    strength[cell] =
        cost > old_limit
            ? flood->top + 1
            : flood->top - (gp_cost)GP_MIN((double)(farthest - cost) * factor + 0.5, MOST_COST);
  }
  for (gp_cell cell = 0; cell < grid->cell_count; cell++) {
    gp_cost cost = gp_flood_cost(flood, cell);
    if (cost == GP_NO_COST || has_better_step(flood, cell)) continue;
    strength[cell] = 0;
    gp_flood_offer(flood, cell, cost);
  }
  field->base = -factor * (field->base + gp_from_cost(farthest));
  return true;
}

// Mending a cell is much slower than flooding it, so mending gives up after a small share of the
// flood's work.
static bool mend(gp_field *field) {
  enum { LEAST_CELLS = 512, WORK_PER_CELL = 8 };
  gp_flood *flood = &field->flood;
  return field->seen.grid && !field->factor_count && limit_of(field) <= flood->limit &&
         field->profile->links.least_step >> flood->queue.shift &&
         gp_flood_mend(flood, field->seen, LEAST_CELLS + field->work / WORK_PER_CELL,
                       field->scratch);
}

static bool catch_up(gp_field *field) {
  if (!gp_profile_catch_up(field->profile) || !gp_jumps_catch_up(&field->profile->jumps))
    return false;
  if (!mend(field)) restart(field);
  offer_sources(field);
  field->seen = (gp_seen){0};
  for (int i = 0; i < field->factor_count; i++)
    if (!invert(field, field->factors[i])) return false;
  field->seen = gp_seen_now(&field->profile->mover);
  return true;
}

gp_status gp_field_distance(gp_field *field, gp_cell cell, double *distance) {
  enum { SLICE = 128 };
  gp_flood *flood = &field->flood;
  if (!gp_has_seen(&field->profile->mover, field->seen) && !catch_up(field)) return GP_NO_MEMORY;
  if (!field->profile->mover.ground[cell]) return GP_START_BLOCKED;
  while (!flood->queue.failed) {
    gp_cost cost = gp_flood_cost(flood, cell);
    *distance = field->base + gp_from_cost(cost);
    if (cost != GP_NO_COST && gp_flood_settled(flood, cost)) return GP_OK;
    if (!flood->running) return GP_UNREACHABLE;
    uint64_t allowance = SLICE;
    gp_flood_run(flood, &allowance);
    field->work += SLICE;
  }
  field->seen = (gp_seen){0};
  return GP_NO_MEMORY;
}

// A path ends on a source whose own cost is lower than that of going on.
gp_cell gp_field_step(const gp_field *field, gp_cell cell) {
  gp_best_step best = gp_flood_best_step(&field->flood, cell);
  return best.cost <= gp_flood_cost(&field->flood, cell) ? best.to : 0;
}
