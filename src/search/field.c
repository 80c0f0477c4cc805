#include "search/field.h"

bool gp_field_init(gp_field *field, gp_map *map, gp_profile *profile, gp_cost max_cost) {
  *field = (gp_field){.map = map, .profile = gp_profile_retain(profile), .max_cost = max_cost};
  return gp_scent_init(&field->scent, map->grid.memory, &map->grid, false);
}

void gp_field_free(gp_field *field) {
  gp_queue_free(&field->flood.queue);
  gp_scent_free(&field->scent, field->map->grid.memory);
  gp_free(field->map->grid.memory, field->goals.items);
  gp_profile_release(field->profile);
}

bool gp_field_set_goals(gp_field *field, gp_areas goals) {
  if (!GP_RESERVE(field->map->grid.memory, field->goals, goals.count)) return false;
  for (uint32_t i = 0; i < goals.count; i++) field->goals.items[i] = goals.items[i];
  field->goals.count = goals.count;
  field->seen = 0;
  return true;
}

static bool restart(gp_field *field) {
  gp_map *map = field->map;
  const gp_mover *mover = &field->profile->mover;
  gp_goals goals = {field->goals.items, field->goals.count, 0};
  if (!gp_profile_catch_up(field->profile) || !gp_targets_list(map, field->profile, goals))
    return false;
  gp_cost dearest_step = mover->prices[mover->dearest][1];
  if (map->grid.links.all.count) dearest_step = GP_MAX(dearest_step, gp_to_cost(GP_MAX_COST));
  gp_cost limit = GP_MIN(field->max_cost, dearest_step * map->grid.cell_count);
  if (field->flood.top >= UINT64_MAX - limit) {
    gp_scent_clear(&field->scent, &map->grid);
    field->flood.top = 0;
  }
  gp_flood_start(&field->flood, map->grid.memory, field->profile, field->scent,
                 field->flood.top + limit + 1, limit, &map->targets);
  field->seen = map->grid.version;
  return true;
}

gp_status gp_field_cost(gp_field *field, gp_cell cell, gp_cost *cost) {
  enum { SLICE = 128 };
  gp_flood *flood = &field->flood;
  if (field->seen != field->map->grid.version && !restart(field)) return GP_NO_MEMORY;
  if (!flood->mover->ground[cell]) return GP_START_BLOCKED;
  while (!flood->queue.failed) {
    *cost = flood->top - field->scent.strength[cell];
    if (*cost <= flood->limit && gp_flood_settled(flood, *cost)) return GP_OK;
    if (!flood->running) return GP_UNREACHABLE;
    uint64_t allowance = SLICE;
    gp_flood_run(flood, &allowance);
  }
  field->seen = 0;
  return GP_NO_MEMORY;
}
