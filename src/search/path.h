// A path, kept as its ends, its turns and the ends of its links.
#pragma once

#include <stdlib.h>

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

// The straight walk between two cells has two legs, and either may have no steps.
typedef struct gp_legs {
  int directions[2], steps[2];
  gp_point ends[2];
} gp_legs;

GP_INLINE gp_legs gp_legs_of(const gp_mover *mover, gp_point from, gp_point to) {
  int dx = to.x - from.x, dy = to.y - from.y;
  bool rows_first = mover->diagonal == GP_NEVER;
  int first = rows_first ? abs(dy) : GP_MIN(abs(dx), abs(dy));
  gp_point turn = {from.x + (rows_first ? 0 : gp_sign(dx) * first), from.y + gp_sign(dy) * first};
  int rest_x = to.x - turn.x, rest_y = to.y - turn.y;
  return (gp_legs){{gp_heading(mover, dx, dy), gp_direction(rest_x, rest_y)},
                   {first, abs(rest_x + rest_y)},
                   {turn, to}};
}

// Resets the path to one cell, and reserves `room` corners.
bool gp_path_begin(gp_path *path, gp_memory *memory, gp_point start, size_t room);

// Extends the path along a row, a column or a diagonal, or by a link. The caller reserves the
// corner and sets the cost.
void gp_path_extend(gp_path *path, gp_point to, bool by_link);

// The corners of a list of cells from the goal back to the start. It leaves the cost as it is.
#define GP_LINKED 0x80000000U // added to a cell that is reached by a link
bool gp_path_from_trail(gp_path *path, gp_memory *memory, const gp_grid *grid,
                        const gp_cells *trail);

// The path that a search found. `trail` is scratch.
bool gp_path_trace(gp_path *path, gp_memory *memory, const gp_search *search, gp_cells *trail);

// Whether the straight walk is legal and all on the cheapest ground.
bool gp_line_is_clear(const gp_mover *mover, gp_point from, gp_point to);

// The path of such a walk, on squares.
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
