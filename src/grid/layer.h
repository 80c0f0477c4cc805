// A toll for each cell, which the movers that heed the layer pay on entering it. Its edits have a
// journal of their own, so that they disturb no other mover.
#ifndef GP_LAYER_H
#define GP_LAYER_H

#include "grid/grid.h"

struct gp_layer {
  gp_grid *grid;
  gp_cost *tolls; // by cell
  gp_rect used;   // holds all that are not 0
  uint64_t version;
  gp_journal journal;
  uint32_t id; // names it in saves
  uint32_t references;
  gp_layer *next;  // by falling id
  bool is_in_save; // scratch: the save that is being made refers to it
};

// A reference to the grid's layer with that id, which is made if need be, or for 0 to a new one.
// NULL when memory runs out.
gp_layer *gp_layer_get(gp_grid *grid, uint32_t id);

// Both take NULL too.
gp_layer *gp_layer_retain(gp_layer *layer);
void gp_layer_release(gp_layer *layer);

void gp_layers_free(gp_grid *grid);

// So that the dearest walk over the grid can still be counted.
static inline double gp_most_toll(const gp_grid *grid) {
  return floor(GP_MIN(1e6, 6e10 / (double)gp_rect_area(gp_grid_bounds(grid))));
}

void gp_layer_fill(gp_layer *layer, gp_rect area, gp_cost toll);
void gp_layer_clear(gp_layer *layer);

// Adds the amount at a position, and evenly less with distance, to nothing one cell beyond the
// radius. Cells beyond the radius get none. Tolls stay within their limits.
void gp_layer_spread(gp_layer *layer, gp_position centre, double radius, double amount);

// For a change that the calls above did not make.
void gp_layer_note_edit(gp_layer *layer, gp_rect area);

#endif
