// How terrains and ways of moving are saved.
#ifndef GP_SETUP_H
#define GP_SETUP_H

#include "base/layout.h"
#include "grid/mover.h"

void gp_stream_terrain(gp_stream *stream, gp_terrain *terrain);
void gp_stream_movement(gp_stream *stream, const gp_grid *grid, gp_movement *movement);

#endif
