#include "binding/path.h"

#include <string.h>

#include "binding/places.h"
#include "search/smooth.h"

static gpl_path *self(lua_State *L) { return gpl_check(L, 1, GPL_PATH, NULL); }

static int push_cell(lua_State *L, gpl_path *path, lua_Integer position) {
  if (position < 1 || position > (lua_Integer)gp_path_length(&path->path)) {
    lua_pushnil(L);
    return 1;
  }
  gp_point at = gp_path_at(&path->path, (uint32_t)position - 1, &path->cursor);
  return gpl_push_xy(L, path->grid->origin, at);
}

static int path_length(lua_State *L) {
  lua_pushinteger(L, gp_path_length(&self(L)->path));
  return 1;
}

static int path_at(lua_State *L) {
  gpl_path *path = self(L);
  return push_cell(L, path, (lua_Integer)gpl_integer(L, 2, "the index", -GPL_ANY, GPL_ANY));
}

static int next_cell(lua_State *L) {
  lua_Integer *position = lua_touserdata(L, lua_upvalueindex(2));
  return push_cell(L, lua_touserdata(L, lua_upvalueindex(1)), ++*position);
}

static int path_cells(lua_State *L) {
  self(L);
  lua_settop(L, 1);
  *(lua_Integer *)lua_newuserdata(L, sizeof(lua_Integer)) = 0;
  lua_pushcclosure(L, next_cell, 2);
  return 1;
}

static int path_cost(lua_State *L) {
  gpl_push_number(L, gp_from_cost(self(L)->path.cost));
  return 1;
}

static int path_is_partial(lua_State *L) {
  lua_pushboolean(L, self(L)->partial);
  return 1;
}

static int path_expanded(lua_State *L) {
  lua_pushinteger(L, (lua_Integer)self(L)->expanded);
  return 1;
}

static int path_to_table(lua_State *L) {
  const gpl_path *path = self(L);
  uint32_t length = gp_path_length(&path->path), cursor = 0;
  lua_createtable(L, (int)length, 0);
  for (uint32_t i = 0; i < length; i++)
    gpl_put_point(L, path->grid->origin, gp_path_at(&path->path, i, &cursor), i + 1);
  return 1;
}

// On hexagons the stored corners are not the turns, since a straight line zigzags in offset
// coordinates.
static int push_hex_waypoints(lua_State *L, const gpl_path *path) {
  const gp_grid *grid = &path->grid->map.grid;
  uint32_t length = gp_path_length(&path->path), cursor = 0, count = 0;
  gp_point at = gp_path_at(&path->path, 0, &cursor);
  lua_newtable(L);
  for (uint32_t i = 1, last_course = GP_NO_DIRECTION; i < length; i++) {
    gp_point next = gp_path_at(&path->path, i, &cursor);
    uint32_t course = path->corners[cursor].by_link
                          ? GP_BY_LINK
                          : (uint32_t)gp_course_of(grid, gp_cell_at(grid, at.x, at.y),
                                                   gp_direction(next.x - at.x, next.y - at.y));
    if (course != last_course || course == GP_BY_LINK)
      gpl_put_point(L, path->grid->origin, at, ++count);
    last_course = course;
    at = next;
  }
  gpl_put_point(L, path->grid->origin, at, count + 1);
  return 1;
}

static int path_waypoints(lua_State *L) {
  const gpl_path *path = self(L);
  if (path->grid->map.grid.hex) return push_hex_waypoints(L, path);
  lua_createtable(L, (int)path->path.corners.count, 0);
  for (uint32_t i = 0; i < path->path.corners.count; i++)
    gpl_put_point(L, path->grid->origin, gp_corner_point(path->corners[i]), i + 1);
  return 1;
}

static int path_smooth(lua_State *L) {
  const gpl_path *path = self(L);
  gpl_need_squares(L, path->grid, "smooth");
  double radius = lua_isnoneornil(L, 2) ? 0 : gpl_number(L, 2, "radius", 0, GP_MAX_BODY);
  gp_cells *cells = &path->grid->map.cells;
  gpl_room room = {0};
  do {
    gp_profile *profile = gpl_profile(L, path->grid, path->profile);
    if (!gp_profile_catch_up(profile) || !gp_smooth(&path->path, &profile->mover, radius, cells))
      gpl_out_of_memory(L);
  } while (!gpl_make_room(L, &room, cells->count * sizeof(gp_cell)));
  memcpy(room.block, cells->items, cells->count * sizeof(gp_cell));
  return gpl_push_points(L, path->grid, room.block, cells->count);
}

const luaL_Reg gpl_path_methods[] = {{"at", path_at},
                                     {"cells", path_cells},
                                     {"cost", path_cost},
                                     {"is_partial", path_is_partial},
                                     {"expanded", path_expanded},
                                     {"to_table", path_to_table},
                                     {"waypoints", path_waypoints},
                                     {"smooth", path_smooth},
                                     {"__len", path_length},
                                     {NULL, NULL}};
