#include "binding/places.h"

enum { MAX_POINTS = GP_MAX_CELLS };

bool gpl_rectangle(lua_State *L, const gpl_grid *grid, int index, gp_rect *area) {
  gp_point first, last;
  bool inside = gpl_cell(L, grid, index, "x", "y", &first);
  gpl_place far = {first.x + grid->origin.x - 1, first.y + grid->origin.y - 1};
  far.x += gpl_integer(L, index + 2, "w", 1, GPL_ANY);
  far.y += gpl_integer(L, index + 3, "h", 1, GPL_ANY);
  inside &= gpl_locate(grid, far, &last);
  *area = (gp_rect){first.x, first.y, last.x, last.y};
  return inside;
}

bool gpl_is_one_point(lua_State *L, int index) {
  int first = lua_rawgeti(L, index, 1);
  bool named = lua_getfield(L, index, "x") != LUA_TNIL;
  lua_pop(L, 2);
  return first == LUA_TNUMBER || (named && first != LUA_TTABLE); // a map's polyline is both
}

gpl_points gpl_point_list(lua_State *L, const gpl_grid *grid, int index, const char *name) {
  index = lua_absindex(L, index);
  if (!lua_istable(L, index))
    gpl_fail(L, "%s must be a list of points, not %s", name, gpl_describe(L, index));
  bool single = gpl_is_one_point(L, index);
  size_t count = single ? 1 : lua_rawlen(L, index);
  if (count > MAX_POINTS) gpl_fail(L, "%s may hold at most %d points", name, MAX_POINTS);
  if (count == 0 && (lua_pushnil(L), lua_next(L, index)))
    gpl_fail(L, "%s must be a list of points, but has the key %s", name, gpl_describe(L, -2));
  const char *item = single ? name : lua_pushfstring(L, "a point in %s", name);
  gp_rect *areas = lua_newuserdata(L, count * (sizeof(gp_rect) + sizeof(uint32_t)));
  uint32_t *positions = (uint32_t *)(areas + count), kept = 0;
  for (uint32_t position = 1; position <= count; position++) {
    if (single) lua_pushvalue(L, index);
    else (void)lua_rawgeti(L, index, position);
    gp_point point;
    if (gpl_locate(grid, gpl_point(L, -1, item), &point)) {
      areas[kept] = gp_square(point, 1);
      positions[kept++] = position;
    }
    lua_pop(L, 1);
  }
  return (gpl_points){{areas, kept}, positions, (uint32_t)count - kept};
}

void gpl_put_point(lua_State *L, gp_point origin, gp_point point, uint32_t position) {
  lua_createtable(L, 0, 2);
  gpl_push_xy(L, origin, point);
  lua_setfield(L, -3, "y");
  lua_setfield(L, -2, "x");
  lua_rawseti(L, -2, position);
}

int gpl_push_points(lua_State *L, const gpl_grid *grid, const gp_cell *cells, uint32_t count) {
  lua_createtable(L, (int)count, 0);
  for (uint32_t i = 0; i < count; i++)
    gpl_put_point(L, grid->origin, gp_point_of(&grid->map.grid, cells[i]), i + 1);
  return 1;
}
