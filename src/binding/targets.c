#include "binding/targets.h"

// The index of the team's name, or 0 if the value is not of the form { team = ... }.
static int read_team(lua_State *L, int index, const char *name) {
  if (!gpl_option(L, index, "team")) return 0;
  int team = lua_gettop(L);
  gpl_options(L, index, (const char *const[]){"team", NULL});
  if (!lua_toboolean(L, team))
    gpl_fail(L, "the team of %s must be a name such as \"orcs\", not false", name);
  return team;
}

static gp_waypoint read_danger(lua_State *L, const gpl_agent *agent, int index) {
  const gpl_grid *grid = agent->world->grid;
  gpl_spot at = gpl_spot_of(L, agent->world, index, "a threat that is no agent");
  return (gp_waypoint){.cell = gpl_index(grid, at.cell), .offset = at.offset};
}

// Reads an agent or a list of them. Unless `points` is NULL, the list may hold points too.
static gp_group read_list(lua_State *L, int own_index, int index, const char *name,
                          gp_waypoints *points) {
  const gpl_agent *own = lua_touserdata(L, own_index);
  size_t count = gpl_count_agents(L, index, name);
  gp_id one = 0, *ids = count > 1 ? lua_newuserdata(L, count * sizeof *ids) : &one;
  bool is_list = lua_istable(L, index);
  if (points && is_list) points->items = lua_newuserdata(L, count * sizeof(gp_waypoint));
  uint32_t kept = 0;
  for (size_t i = 0; i < count; i++) {
    if (points && is_list) {
      bool is_point = lua_rawgeti(L, index, (lua_Integer)i + 1) == LUA_TTABLE;
      if (is_point) points->items[points->count++] = read_danger(L, own, -1);
      lua_pop(L, 1);
      if (is_point) continue;
    }
    const gpl_agent *other = gpl_listed_agent(L, index, i, own, name);
    if (other == own && !is_list)
      gpl_fail(L, "%s must be another agent, not the agent itself", name);
    if (other != own) ids[kept++] = other->id; // so that world:agents() can be passed
  }
  if (kept > 1) return (gp_group){.count = kept, .many = ids};
  return (gp_group){.count = kept, .one = kept ? ids[0] : 0};
}

gpl_target gpl_targets(lua_State *L, int own_index, int index, const char *name) {
  int team = read_team(L, index, name);
  return (gpl_target){team, team ? (gp_group){0} : read_list(L, own_index, index, name, NULL)};
}

gp_group gpl_group_of(lua_State *L, int own_index, gpl_target target, uint32_t *taken) {
  if (!target.team) return target.list;
  gpl_get_own(L, own_index, GPL_KEY(world));
  gp_group group = {.team = gpl_team_number(L, target.team, lua_gettop(L), taken)};
  lua_pop(L, 1);
  return group;
}

gpl_target gpl_threats(lua_State *L, int own_index, int index, gp_waypoints *points) {
  if (lua_istable(L, index) && gpl_is_one_point(L, index)) {
    const gpl_agent *own = lua_touserdata(L, own_index);
    *points = (gp_waypoints){lua_newuserdata(L, sizeof(gp_waypoint)), 1};
    points->items[0] = read_danger(L, own, index);
    return (gpl_target){0};
  }
  int team = read_team(L, index, "target");
  return (gpl_target){team,
                      team ? (gp_group){0} : read_list(L, own_index, index, "target", points)};
}

// Reads `pause` and `face` from the patrol point on top of the stack.
static void read_halt(lua_State *L, gp_waypoint *point) {
  int index = lua_gettop(L);
  if (!lua_istable(L, index)) return;
  double pause = gpl_number_option(L, index, "pause", 0, 0, GPL_ANY);
  point->pause = (float)GP_MIN(pause, 1e9);
  if (!gpl_option(L, index, "face")) return;
  gpl_push_pair(L, lua_gettop(L), "face");
  double dx = gpl_number(L, -2, "the dx of face", -GPL_ANY, GPL_ANY);
  double dy = gpl_number(L, -1, "the dy of face", -GPL_ANY, GPL_ANY),
         longer = fmax(fabs(dx), fabs(dy));
  point->face[0] = longer > 0 ? (float)(dx / longer) : 0;
  point->face[1] = longer > 0 ? (float)(dy / longer) : 0;
}

gp_waypoints gpl_patrol_points(lua_State *L, const gpl_agent *agent, int index) {
  const gpl_grid *grid = agent->world->grid;
  size_t count = gpl_count_points(L, index, "points");
  if (count == 0 || count > GP_MAX_PATROL)
    gpl_fail(L, "points must list from 1 to %d points, not %d", GP_MAX_PATROL, (int)count);
  gp_waypoints points = {lua_newuserdata(L, count * sizeof(gp_waypoint)), (uint32_t)count};
  bool is_single = gpl_is_one_point(L, index);
  int top = lua_gettop(L), outside = 0;
  for (uint32_t i = 0; i < count; i++) {
    if (is_single) lua_pushvalue(L, index);
    else (void)lua_rawgeti(L, index, (lua_Integer)i + 1);
    gpl_spot at = gpl_spot_of(L, agent->world, -1, is_single ? "points" : "a point in points");
    points.items[i] = (gp_waypoint){.cell = gpl_index(grid, at.cell), .offset = at.offset};
    outside += !at.is_inside;
    read_halt(L, &points.items[i]);
    lua_settop(L, top);
  }
  if (outside) gpl_fail(L, "points must all be inside the grid, but %d of them are not", outside);
  return points;
}
