// The code handles only grids of rows. For a grid of columns it swaps x and y.
#include "grid/hex.h"

#include <stdlib.h>

static gp_point in_rows(const gp_grid *grid, gp_point at) {
  return gp_hex_has_rows(grid) ? at : (gp_point){at.y, at.x};
}

static int half_columns(const gp_grid *grid, gp_point at) {
  return 2 * at.x + gp_hex_is_shifted(grid, at.y);
}

static int course(const gp_grid *grid, int across, int down) {
  gp_point way = in_rows(grid, (gp_point){across, down});
  return gp_direction(way.x, way.y);
}

int gp_course_of(const gp_grid *grid, gp_cell cell, int direction) {
  if (!grid->hex) return direction;
  gp_point from = in_rows(grid, gp_point_of(grid, cell));
  gp_point to = in_rows(grid, gp_point_of(grid, gp_neighbour(grid, cell, direction)));
  return course(grid, half_columns(grid, to) - half_columns(grid, from), to.y - from.y);
}

gp_mix gp_hex_mix(const gp_grid *grid, gp_point from, gp_point to) {
  from = in_rows(grid, from);
  to = in_rows(grid, to);
  int across = half_columns(grid, to) - half_columns(grid, from), down = to.y - from.y;
  if (abs(across) >= abs(down))
    return (gp_mix){{course(grid, across, 0), course(grid, across, down)},
                    {(abs(across) - abs(down)) / 2, abs(down)}};
  return (gp_mix){{course(grid, 1, down), course(grid, -1, down)},
                  {(abs(down) + across) / 2, (abs(down) - across) / 2}};
}

double gp_hex_shift(const gp_grid *grid, double line) {
  double odd = 1 - fabs(line - 2 * floor(line / 2) - 1); // 1 on an odd line, and 0 on an even one
  return (gp_hex_is_shifted(grid, 1) ? odd : 1 - odd) / 2;
}

gp_position gp_hex_on_page(const gp_grid *grid, gp_position at) {
  if (gp_hex_has_rows(grid))
    return (gp_position){at.x + gp_hex_shift(grid, at.y), at.y * GP_HEX_PITCH};
  return (gp_position){at.x * GP_HEX_PITCH, at.y + gp_hex_shift(grid, at.x)};
}

// Interpolates and rounds in cube coordinates. The nudge that breaks ties does not depend on the
// line's direction, so a line and its reverse have the same cells.
gp_point gp_hex_along(const gp_grid *grid, gp_point from, gp_point to, int steps, int side) {
  enum { ABOVE_ZERO = 1 << 20 }; // so that a cast rounds down
  double share = steps / (double)gp_hex_steps(grid, gp_square(from, 1), gp_square(to, 1));
  from = in_rows(grid, from);
  to = in_rows(grid, to);
  int origin = gp_hex_is_shifted(grid, 0);
  double row = from.y + (to.y - from.y) * share + side * 1e-6;
  double across =
      half_columns(grid, from) + (half_columns(grid, to) - half_columns(grid, from)) * share;
  double slant = (across - origin - row) / 2 + side * 2.5e-6;
  double cube[] = {slant, row, -slant - row}, errors[3];
  int whole[3];
  for (int i = 0; i < 3; i++) {
    whole[i] = (int)(cube[i] + (ABOVE_ZERO + 0.5)) - ABOVE_ZERO;
    errors[i] = fabs(whole[i] - cube[i]);
  }
  int sum = whole[0] + whole[1] + whole[2];
  int x = whole[0] - (errors[0] >= errors[1] && errors[0] >= errors[2]) * sum;
  int y = whole[1] - (errors[1] > errors[0] && errors[1] >= errors[2]) * sum;
  return in_rows(
      grid,
      (gp_point){(2 * x + y + gp_hex_is_shifted(grid, 0) - gp_hex_is_shifted(grid, y)) / 2, y});
}
