// Casting rays on a grid.
#include "grid/ray.h"
#include "binding/queries.h"

static int grid_raycast(lua_State *L) {
  enum { OPTIONS = 6 };
  static const char *const names[] = {"x1", "y1", "x2", "y2"};
  gpl_grid *grid = gpl_self_grid(L);
  lua_settop(L, OPTIONS);
  const double origin[] = {grid->origin.x, grid->origin.y};
  gp_ray ray;
  for (int i = 0; i < 4; i++)
    (i < 2 ? ray.from : ray.to)[i % 2] =
        gpl_number(L, 2 + i, names[i], -GPL_FAR, GPL_FAR) - origin[i % 2];
  gpl_options(L, OPTIONS, (const char *const[]){"radius", "profile", "sight", NULL});
  ray.radius = gpl_number_option(L, OPTIONS, "radius", 0, 0, GP_MAX_RADIUS);
  bool by_sight = gpl_boolean_option(L, OPTIONS, "sight", false);
  const gpl_handle *profile =
      gpl_option(L, OPTIONS, "profile") ? gpl_optional_profile(L, lua_gettop(L), grid) : NULL;
  const gp_mover *mover = &gpl_profile(L, grid, profile)->mover;
  uint8_t is_clear[GP_MAX_TERRAINS + 1];
  for (int terrain = 1; by_sight && terrain <= mover->grid->terrain_count; terrain++)
    is_clear[terrain] = !mover->grid->terrains[terrain].opaque;
  ray.passes = by_sight ? is_clear : mover->rank_of;
  gp_hit hit;
  if (!gp_raycast(mover->grid, &ray, &hit)) {
    lua_pushnil(L);
    return 1;
  }
  for (int axis = 0; axis < 2; axis++)
    lua_pushnumber(L, ray.from[axis] + (ray.to[axis] - ray.from[axis]) * hit.share + origin[axis]);
  lua_pushinteger(L, hit.cell.x + grid->origin.x);
  lua_pushinteger(L, hit.cell.y + grid->origin.y);
  return 4;
}

const luaL_Reg gpl_ray_methods[] = {{"raycast", grid_raycast}, {NULL, NULL}};
