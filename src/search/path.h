// A path, kept as its ends, its turns and the ends of its links.
#ifndef GP_PATH_H
#define GP_PATH_H

#include "search/search.h"

typedef struct gp_corner {
  uint16_t x, y;
  uint32_t index : 31;  // among all the path's cells
  uint32_t by_link : 1; // reached by a link, not along a line
} gp_corner;

typedef struct gp_path {
  GP_LIST(gp_corner) corners;
  gp_cost cost;
} gp_path;

// The path that a search found. `trail` is scratch.
bool gp_path_trace(gp_path *path, gp_memory *memory, const gp_search *search, gp_cells *trail);

// Whether the straight walk is legal and all on the cheapest ground.
bool gp_line_is_clear(const gp_mover *mover, gp_point from, gp_point to);

// The path of such a walk.
bool gp_path_line(gp_path *path, gp_memory *memory, const gp_mover *mover, gp_point from,
                  gp_point to);

static inline uint32_t gp_path_length(const gp_path *path) {
  return path->corners.items[path->corners.count - 1].index + 1U;
}

static inline gp_point gp_corner_point(gp_corner corner) { return (gp_point){corner.x, corner.y}; }

// The cell at an index. `*corner` is where to start looking, and is left ready for the next cell.
gp_point gp_path_at(const gp_path *path, uint32_t index, uint32_t *corner);

// Appends every cell of the path.
bool gp_path_cells(const gp_path *path, const gp_grid *grid, gp_memory *memory, gp_cells *cells);

#endif
