#include "agents/save/layers.h"

// Writes each toll after the gap in cells since the previous one. A gap of 0 ends the list.
static void write_tolls(gp_stream *stream, const gp_layer *layer) {
  gp_cell last = 0;
  GP_EACH_CELL(cell, layer->grid, layer->used) {
    if (!layer->tolls[cell]) continue;
    gp_stream_u32(stream, cell - last, UINT32_MAX);
    gp_stream_number(stream, layer->tolls[last = cell], UINT64_MAX);
  }
  gp_stream_number(stream, 0, 0);
}

// With a NULL layer it only validates the tolls.
static void read_tolls(const gp_archive *archive, gp_stream *stream, gp_layer *layer) {
  const gp_grid *grid = archive->grid;
  gp_rect area = GP_EMPTY_RECT;
  for (gp_cell cell = 0, gap; (gap = gp_stream_u32(stream, 0, grid->cell_count));) {
    gp_cost toll = gp_stream_number(stream, 0, gp_to_cost(gp_most_toll(grid)));
    if (!gp_stream_check(stream, gp_archive_fits(archive, cell += gap, 1))) return;
    if (layer) layer->tolls[cell] = toll;
    area = gp_rect_union(area, gp_body(grid, cell, 1));
  }
  if (layer) gp_layer_note_edit(layer, area);
}

static void read_layers(gp_archive *archive) {
  gp_stream *stream = archive->stream;
  for (uint32_t id, below = INT32_MAX; (id = gp_stream_u32(stream, 0, below)); below = id - 1) {
    if (!gp_archive_allocated(archive, GP_RESERVE(archive->grid->memory, archive->layers,
                                                  (size_t)archive->layers.count + 1)))
      return;
    gp_saved_layer saved = {gp_layer_get(archive->grid, id), stream->next, NULL};
    if (!gp_archive_allocated(archive, saved.layer)) return;
    read_tolls(archive, stream, NULL);
    saved.end = stream->next;
    archive->layers.items[archive->layers.count++] = saved;
  }
}

void gp_archive_layers(gp_archive *archive) {
  if (gp_archive_reads(archive)) {
    read_layers(archive);
    return;
  }
  for (gp_layer *layer = archive->grid->layers; layer; layer = layer->next) {
    if (!layer->is_in_save) continue;
    gp_stream_u32(archive->stream, gp_stream_hashes(archive->stream) ? 1 : layer->id, INT32_MAX);
    write_tolls(archive->stream, layer);
  }
  gp_stream_number(archive->stream, 0, 0);
}

void gp_put_layers_back(gp_archive *archive) {
  for (uint32_t i = 0; i < archive->layers.count; i++) {
    gp_saved_layer saved = archive->layers.items[i];
    gp_stream stream;
    gp_stream_begin_reading(&stream, saved.tolls, (size_t)(saved.end - saved.tolls));
    gp_layer_clear(saved.layer);
    read_tolls(archive, &stream, saved.layer);
  }
}
