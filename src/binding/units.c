// Between cells and the host's units, on squares, diamonds and hexagons.
#include "binding/places.h"

// A line is a row or a column of hexagons. These give the axis along the lines, and their spacing
// in the host's units.
static int line_axis(const gpl_grid *grid) { return !gp_hex_has_rows(&grid->map.grid); }
static double line_pitch(const gpl_grid *grid) {
  return (grid->cell_size[!line_axis(grid)] + grid->hex_side) / 2;
}

// The offset of a position from the grid's first corner. Positions count from 0 here.
static void to_offset(const gpl_grid *grid, const double at[2], double offset[2]) {
  const double *size = grid->cell_size;
  for (int axis = 0; axis < 2; axis++) offset[axis] = (at[axis] + 0.5) * size[axis];
  if (grid->is_isometric) {
    offset[0] = (at[0] - at[1]) * size[0] / 2;
    offset[1] = (at[0] + at[1] + 1) * size[1] / 2;
  } else if (grid->map.grid.hex) {
    int along = line_axis(grid), across = !along;
    offset[along] += gp_hex_shift(&grid->map.grid, at[across]) * size[along];
    offset[across] = at[across] * line_pitch(grid) + size[across] / 2;
  }
}

// The reverse, but with half a cell added, so that squares round down exactly.
static void from_offset(const gpl_grid *grid, const double offset[2], double at[2]) {
  const double *size = grid->cell_size;
  for (int axis = 0; axis < 2; axis++) at[axis] = offset[axis] / size[axis];
  if (grid->is_isometric) {
    double across = at[0];
    at[0] = at[1] + across;
    at[1] -= across;
  } else if (grid->map.grid.hex) {
    int along = line_axis(grid), across = !along;
    at[across] = (offset[across] - size[across] / 2) / line_pitch(grid) + 0.5;
    at[along] -= gp_hex_shift(&grid->map.grid, at[across] - 0.5);
  }
}

// A line of hexagons begins with a zigzag, which it shares with the line before.
static void find_hexagon(const gpl_grid *grid, const double offset[2], double cell[2]) {
  int along = line_axis(grid), across = !along;
  double line = floor(offset[across] / line_pitch(grid)),
         tip = (grid->cell_size[across] - grid->hex_side) / 2;
  double place = offset[along] / grid->cell_size[along] - gp_hex_shift(&grid->map.grid, line);
  if (offset[across] - line * line_pitch(grid) < tip * fabs(2 * (place - floor(place)) - 1)) line--;
  cell[across] = line;
  cell[along] = offset[along] / grid->cell_size[along] - gp_hex_shift(&grid->map.grid, line);
}

static void read_offset(lua_State *L, const gpl_grid *grid, double offset[2]) {
  offset[0] = gpl_number(L, 2, "wx", -GPL_ANY, GPL_ANY) - grid->offset[0];
  offset[1] = gpl_number(L, 3, "wy", -GPL_ANY, GPL_ANY) - grid->offset[1];
}

static int grid_to_position(lua_State *L) {
  const gpl_grid *grid = gpl_self_grid(L);
  double offset[2], at[2];
  read_offset(L, grid, offset);
  from_offset(grid, offset, at);
  lua_pushnumber(L, at[0] - 0.5 + grid->origin.x);
  lua_pushnumber(L, at[1] - 0.5 + grid->origin.y);
  return 2;
}

static int grid_to_cell(lua_State *L) {
  const gpl_grid *grid = gpl_self_grid(L);
  double offset[2], at[2];
  read_offset(L, grid, offset);
  (grid->map.grid.hex ? find_hexagon : from_offset)(grid, offset, at);
  if (!(at[0] >= 0 && at[0] < grid->map.grid.width && at[1] >= 0 && at[1] < grid->map.grid.height))
    return gpl_refuse(L, "outside");
  return gpl_push_xy(L, grid->origin, (gp_point){(int32_t)at[0], (int32_t)at[1]});
}

static int grid_to_world(lua_State *L) {
  const gpl_grid *grid = gpl_self_grid(L);
  double at[2], offset[2];
  at[0] = gpl_number(L, 2, "x", -GPL_ANY, GPL_ANY) - grid->origin.x;
  at[1] = gpl_number(L, 3, "y", -GPL_ANY, GPL_ANY) - grid->origin.y;
  to_offset(grid, at, offset);
  for (int axis = 0; axis < 2; axis++) lua_pushnumber(L, grid->offset[axis] + offset[axis]);
  return 2;
}

const luaL_Reg gpl_unit_methods[] = {{"to_cell", grid_to_cell},
                                     {"to_position", grid_to_position},
                                     {"to_world", grid_to_world},
                                     {NULL, NULL}};
