// Casting rays on a grid.
#include "grid/ray.h"
#include "binding/queries.h"

static int grid_raycast(lua_State *L) {
  enum { OPTIONS = 6 };
  static const char *const names[] = {"x1", "y1", "x2", "y2"};
  gpl_grid *grid = gpl_self_grid(L);
  gpl_need_squares(L, grid, "raycast");
  lua_settop(L, OPTIONS);
  const double origin[] = {grid->origin.x, grid->origin.y};
  double ends[4];
  for (int i = 0; i < 4; i++)
    ends[i] = gpl_number(L, 2 + i, names[i], -GPL_FAR, GPL_FAR) - origin[i % 2];
  gp_ray ray = {.from = {ends[0], ends[1]}, .to = {ends[2], ends[3]}};
  gpl_options(L, OPTIONS, (const char *const[]){"radius", "profile", "sight", NULL});
  ray.radius = gpl_number_option(L, OPTIONS, "radius", 0, 0, GP_MAX_RADIUS);
  bool by_sight = gpl_boolean_option(L, OPTIONS, "sight", false);
  const gpl_handle *profile =
      gpl_option(L, OPTIONS, "profile") ? gpl_optional_profile(L, lua_gettop(L), grid) : NULL;
  const gp_mover *mover = &gpl_profile(L, grid, profile)->mover;
  uint8_t is_clear[GP_MAX_TERRAINS + 1];
  ray.ranks = by_sight ? gp_ranks_for_sight(mover->grid, is_clear) : mover->rank_of;
  ray.is_sight = by_sight;
  gp_hit hit;
  if (!gp_raycast(mover->grid, &ray, &hit)) {
    lua_pushnil(L);
    return 1;
  }
  for (int axis = 0; axis < 2; axis++)
    lua_pushnumber(L, ends[axis] + (ends[2 + axis] - ends[axis]) * hit.share + origin[axis]);
  lua_pushinteger(L, hit.cell.x + grid->origin.x);
  lua_pushinteger(L, hit.cell.y + grid->origin.y);
  return 4;
}

const luaL_Reg gpl_ray_methods[] = {{"raycast", grid_raycast}, {NULL, NULL}};
