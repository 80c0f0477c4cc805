#include "grid/layer.h"

#include "grid/hex.h"

static void destroy(gp_layer *layer) {
  gp_memory *memory = layer->grid->memory;
  gp_free(memory, layer->tolls);
  gp_free(memory, layer->journal.areas);
  gp_free(memory, layer);
}

gp_layer *gp_layer_get(gp_grid *grid, uint32_t id) {
  if (!id) id = grid->last_layer_id + 1;
  gp_layer **slot = &grid->layers;
  while (*slot && (*slot)->id > id) slot = &(*slot)->next;
  if (*slot && (*slot)->id == id) return gp_layer_retain(*slot);
  gp_layer *layer = gp_alloc(grid->memory, 1, sizeof *layer);
  if (!layer) return NULL;
  *layer = (gp_layer){.grid = grid,
                      .tolls = gp_alloc(grid->memory, grid->cell_count, sizeof *layer->tolls),
                      .used = GP_EMPTY_RECT,
                      .version = 1,
                      .id = id,
                      .references = 1,
                      .next = *slot};
  if (!layer->tolls || !gp_journal_init(&layer->journal, grid->memory, gp_grid_bounds(grid))) {
    destroy(layer);
    return NULL;
  }
  grid->last_layer_id = GP_MAX(grid->last_layer_id, id);
  return *slot = layer;
}

gp_layer *gp_layer_retain(gp_layer *layer) {
  if (layer) layer->references++;
  return layer;
}

void gp_layer_release(gp_layer *layer) {
  if (!layer || --layer->references) return;
  gp_layer **slot = &layer->grid->layers;
  while (*slot != layer) slot = &(*slot)->next;
  *slot = layer->next;
  destroy(layer);
}

void gp_layers_free(gp_grid *grid) {
  for (gp_layer *layer = grid->layers, *next; layer; layer = next) {
    next = layer->next;
    destroy(layer);
  }
}

void gp_layer_note_edit(gp_layer *layer, gp_rect area) {
  if (area.x1 < area.x0) return;
  *gp_journal_entry(&layer->journal, layer->version++) = area;
  layer->used = gp_rect_union(layer->used, area);
  layer->edited_at = ++layer->grid->layer_edits;
}

GP_INLINE void put(const gp_layer *layer, gp_point at, gp_cost toll, gp_rect *changed) {
  gp_cost *own = &layer->tolls[gp_cell_at(layer->grid, at.x, at.y)];
  if (*own == toll) return;
  *own = toll;
  *changed = gp_rect_union(*changed, gp_square(at, 1));
}

void gp_layer_fill(gp_layer *layer, gp_rect area, gp_cost toll) {
  gp_rect changed = GP_EMPTY_RECT;
  for (gp_point at = {0, area.y0}; at.y <= area.y1; at.y++)
    for (at.x = area.x0; at.x <= area.x1; at.x++) put(layer, at, toll, &changed);
  gp_layer_note_edit(layer, changed);
}

void gp_layer_clear(gp_layer *layer) {
  gp_layer_fill(layer, layer->used, 0);
  layer->used = GP_EMPTY_RECT;
}

static int clamped(double value, int size) { return (int)GP_MAX(GP_MIN(value, size), -1); }

void gp_layer_spread(gp_layer *layer, gp_position centre, double radius, double amount) {
  const gp_grid *grid = layer->grid;
  double reach = gp_page_reach(grid, radius), most = gp_most_toll(grid);
  gp_rect area = {clamped(centre.x - reach, grid->width), clamped(centre.y - reach, grid->height),
                  clamped(centre.x + reach, grid->width), clamped(centre.y + reach, grid->height)};
  gp_rect changed = GP_EMPTY_RECT;
  area = gp_grid_clip(grid, area);
  if (grid->hex) centre = gp_hex_on_page(grid, centre);
  for (gp_point at = {0, area.y0}; at.y <= area.y1; at.y++)
    for (at.x = area.x0; at.x <= area.x1; at.x++) {
      gp_position place = {at.x, at.y};
      if (grid->hex) place = gp_hex_on_page(grid, place);
      double dx = place.x - centre.x, dy = place.y - centre.y, distance = sqrt(dx * dx + dy * dy);
      if (distance > radius + 1e-9) continue;
      double share = floor(GP_UNIT * fabs(amount) * (1 - distance / (radius + 1)) + 0.5);
      double toll = (double)layer->tolls[gp_cell_at(grid, at.x, at.y)] + copysign(share, amount);
      put(layer, at, (gp_cost)GP_MAX(GP_MIN(toll, most * GP_UNIT), 0), &changed);
    }
  gp_layer_note_edit(layer, changed);
}
