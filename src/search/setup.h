// How terrains and ways of moving are saved.
#pragma once

#include "base/layout.h"
#include "grid/mover.h"

void gp_stream_terrain(gp_stream *stream, gp_terrain *terrain);
// A reader gets a reference to the layer, or NULL.
gp_layer *gp_stream_layer(gp_stream *stream, gp_grid *grid, gp_layer *layer);

// A reader must release the rules's layer.
void gp_stream_rules(gp_stream *stream, gp_grid *grid, gp_rules *rules);
