#include "search/field.h"

#include "search/mend.h"

bool gp_field_init(gp_field *field, gp_map *map, gp_profile *profile, gp_cost max_cost) {
  *field = (gp_field){.map = map, .profile = gp_profile_retain(profile), .max_cost = max_cost};
  return gp_scent_init(&field->scent, map->grid.memory, &map->grid, false);
}

void gp_field_free(gp_field *field) {
  gp_queue_free(&field->flood.queue);
  gp_scent_free(&field->scent, field->map->grid.memory);
  gp_free(field->map->grid.memory, field->goals.items);
  for (size_t i = 0; i < GP_COUNT(field->scratch); i++)
    gp_free(field->map->grid.memory, field->scratch[i].items);
  gp_profile_release(field->profile);
}

bool gp_field_set_goals(gp_field *field, gp_areas goals) {
  if (!GP_RESERVE(field->map->grid.memory, field->goals, goals.count)) return false;
  for (uint32_t i = 0; i < goals.count; i++) field->goals.items[i] = goals.items[i];
  field->goals.count = goals.count;
  field->seen = 0;
  return true;
}

// No way costs more than this.
static gp_cost limit_of(const gp_field *field) {
  const gp_mover *mover = &field->profile->mover;
  gp_cost dearest_step = mover->prices[mover->dearest][1];
  if (mover->grid->links.all.count) dearest_step = GP_MAX(dearest_step, gp_to_cost(GP_MAX_COST));
  return GP_MIN(field->max_cost, dearest_step * mover->grid->cell_count);
}

static void restart(gp_field *field) {
  gp_map *map = field->map;
  gp_cost limit = limit_of(field);
  if (field->flood.top >= UINT64_MAX - limit) {
    gp_scent_clear(&field->scent, &map->grid);
    field->flood.top = 0;
  }
  gp_flood_start(&field->flood, map->grid.memory, field->profile, field->scent,
                 field->flood.top + limit + 1, limit, &map->targets);
  field->work = 0;
}

// Mending a cell takes far longer than flooding it, so it stops at a small share of the flood's
// work.
static bool mend(gp_field *field) {
  enum { LEAST_CELLS = 512, WORK_PER_CELL = 8 };
  gp_flood *flood = &field->flood;
  return field->seen && limit_of(field) <= flood->limit &&
         field->profile->links.least_step >> flood->queue.shift &&
         gp_flood_mend(flood, field->seen, LEAST_CELLS + field->work / WORK_PER_CELL,
                       &field->map->targets, field->scratch);
}

static bool catch_up(gp_field *field) {
  gp_goals goals = {field->goals.items, field->goals.count, 0};
  if (!gp_profile_catch_up(field->profile) || !gp_jumps_catch_up(&field->profile->jumps) ||
      !gp_targets_list(field->map, field->profile, goals))
    return false;
  if (!mend(field)) restart(field);
  field->seen = field->map->grid.version;
  return true;
}

gp_status gp_field_cost(gp_field *field, gp_cell cell, gp_cost *cost) {
  enum { SLICE = 128 };
  gp_flood *flood = &field->flood;
  if (field->seen != field->map->grid.version && !catch_up(field)) return GP_NO_MEMORY;
  if (!field->profile->mover.ground[cell]) return GP_START_BLOCKED;
  while (!flood->queue.failed) {
    *cost = gp_flood_cost(flood, cell);
    if (*cost != GP_NO_COST && gp_flood_settled(flood, *cost)) return GP_OK;
    if (!flood->running) return GP_UNREACHABLE;
    uint64_t allowance = SLICE;
    gp_flood_run(flood, &allowance);
    field->work += SLICE;
  }
  field->seen = 0;
  return GP_NO_MEMORY;
}

gp_cell gp_field_step(const gp_field *field, gp_cell cell) {
  return gp_flood_cost(&field->flood, cell) ? gp_flood_best_step(&field->flood, cell).to : 0;
}
