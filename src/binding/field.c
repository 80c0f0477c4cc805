// Fields as Lua objects.
#include "search/field.h"
#include "binding/places.h"
#include "binding/queries.h"

typedef struct field_part {
  gpl_part part;
  gp_field field;
} field_part;

static void release(gpl_part *part) { gp_field_free(&((field_part *)part)->field); }

static gp_field *body_of(lua_State *L, const gpl_handle *handle) {
  return &((field_part *)gpl_body(L, handle, GPL_FIELD))->field;
}

static int grid_field(lua_State *L) {
  static const char *const names[] = {"profile", "max_cost", NULL};
  gpl_grid *grid = gpl_self_grid(L);
  lua_settop(L, 3);
  gpl_goals goals = gpl_goal_list(L, grid, 2);
  gpl_options(L, 3, names);
  const gpl_handle *mover = gpl_option(L, 3, "profile") ? gpl_optional_profile(L, -1, grid) : NULL;
  double max_cost = gpl_option(L, 3, "max_cost") ? gp_from_cost(gpl_max_cost(L, -1)) : INFINITY;
  gpl_mind_memory(L);
  gpl_handle *handle = gpl_new(L, GPL_FIELD, sizeof *handle, 1);
  gp_profile *profile = gpl_profile(L, grid, mover);
  field_part *part = gpl_add_part(L, handle, grid, sizeof *part, release);
  if (!gp_field_init(&part->field, &grid->map, profile, max_cost) ||
      !gp_field_set_goals(&part->field, goals.goals, goals.least_cost))
    gpl_out_of_memory(L);
  return 1;
}

static int field_set_goals(lua_State *L) {
  const gpl_handle *handle = gpl_check(L, 1, GPL_FIELD, NULL);
  body_of(L, handle);
  lua_settop(L, 2);
  gpl_goals goals = gpl_goal_list(L, handle->grid, 2);
  if (!gp_field_set_goals(body_of(L, handle), goals.goals, goals.least_cost)) gpl_out_of_memory(L);
  return 0;
}

static int field_away(lua_State *L) {
  const gpl_handle *toward = gpl_check(L, 1, GPL_FIELD, NULL);
  double factor = lua_isnoneornil(L, 2) ? 1.2 : gpl_number(L, 2, "factor", 0.01, 100);
  if (body_of(L, toward)->factor_count == GP_MOST_INVERSIONS)
    gpl_fail(L, "a field may be turned away at most %d times", GP_MOST_INVERSIONS);
  lua_settop(L, 1);
  gpl_push_grid_of(L, 1);
  gpl_mind_memory(L);
  gpl_handle *handle = gpl_new(L, GPL_FIELD, sizeof *handle, 2);
  const gp_field *source = body_of(L, toward);
  field_part *part = gpl_add_part(L, handle, toward->grid, sizeof *part, release);
  if (!gp_field_init_away(&part->field, source, factor)) gpl_out_of_memory(L);
  return 1;
}

GP_INLINE int look_up(lua_State *L, bool wants_step) {
  const gpl_handle *handle = gpl_check(L, 1, GPL_FIELD, NULL);
  gp_field *field = body_of(L, handle);
  gp_point at;
  if (!gpl_cell(L, handle->grid, 2, "x", "y", &at)) return gpl_refuse(L, "outside");
  gp_cell cell = gpl_index(handle->grid, at);
  double distance;
  gp_status status = gp_field_distance(field, cell, &distance);
  if (status == GP_NO_MEMORY) gpl_out_of_memory(L);
  if (status == GP_OK && !wants_step) {
    gpl_push_number(L, distance + 0.0);
    return 1;
  }
  gp_cell next = status == GP_OK ? gp_field_step(field, cell) : 0;
  if (next) return gpl_push_xy(L, handle->grid->origin, gp_point_of(&field->map->grid, next));
  lua_pushnil(L);
  return 1;
}

static int field_distance(lua_State *L) { return look_up(L, false); }
static int field_step(lua_State *L) { return look_up(L, true); }

static int field_close(lua_State *L) {
  gpl_close_part(gpl_check(L, 1, GPL_FIELD, NULL));
  return 0;
}

const luaL_Reg gpl_field_grid_methods[] = {{"field", grid_field}, {NULL, NULL}};

const luaL_Reg gpl_field_methods[] = {{"distance", field_distance},   {"step", field_step},
                                      {"set_goals", field_set_goals}, {"away", field_away},
                                      {"close", field_close},         {"__gc", field_close},
                                      {"__close", field_close},       {NULL, NULL}};
