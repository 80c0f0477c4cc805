// Spawning, and an agent's fields: its traits and the user's own.
#include <math.h>
#include <string.h>

#include "binding/world.h"

enum { SPEED, PROFILE, SOLID, TEAM, ANCHORED, SIGHT, CONE, AT };
static const char *const names[] = {"speed", "profile", "solid", "team", "anchored",
                                    "sight", "cone",    "at",    NULL};

// Traits on their way to the core.
typedef struct draft {
  gpl_agent agent;
  const gpl_handle *profile;
  uint32_t team;
} draft;

static uint32_t team_number(lua_State *L, int index, int world_index) {
  if (!lua_toboolean(L, index)) return 0;
  if (!lua_rawequal(L, index, index)) gpl_fail(L, "team must be a name such as \"orcs\", not NaN");
  gpl_get_own(L, world_index, "teams");
  lua_pushvalue(L, index);
  if (lua_rawget(L, -2) != LUA_TNUMBER) {
    lua_pushinteger(L, ++gpl_world_body(L, lua_touserdata(L, world_index))->team_count);
    lua_pushvalue(L, index);
    lua_pushvalue(L, -2);
    lua_rawset(L, -5);
  }
  return (uint32_t)lua_tointeger(L, -1);
}

static void read_trait(lua_State *L, int trait, int index, int world_index, draft *to) {
  gpl_agent *agent = &to->agent;
  switch (trait) {
  case SPEED: agent->speed = gpl_number(L, index, "speed", 0, GPL_ANY); break;
  case PROFILE: to->profile = gpl_optional_profile(L, index, agent->world->grid); break;
  case SOLID: agent->solid = gpl_boolean(L, index, "solid"); break;
  case TEAM: to->team = team_number(L, index, world_index); break;
  case ANCHORED: agent->anchored = gpl_boolean(L, index, "anchored"); break;
  case SIGHT: agent->sight = gpl_number(L, index, "sight", 0, GPL_ANY); break;
  default: agent->cone = gpl_number(L, index, "cone", 0, 360); break;
  }
}

static gp_traits traits_of(const draft *from, gp_profile *profile) {
  const double slowest = 1e-9, fastest = 1e9, half_degree = 3.14159265358979323846 / 360;
  const gpl_agent *agent = &from->agent;
  double speed = agent->speed > 0 ? GP_MIN(GP_MAX(agent->speed, slowest), fastest) : 0;
  // Rounding hides the last digits of the cosine, in which platforms differ.
  double cosine = floor(cos(agent->cone * half_degree) * 1e6 + 0.5) / 1e6;
  return (gp_traits){profile,        speed,      (float)GP_MIN(agent->sight, 2.0 * GP_MAX_SIDE),
                     (float)cosine,  from->team, agent->solid,
                     agent->anchored};
}

int gpl_placing_result(lua_State *L, gp_placing placing) {
  if (placing == GP_NOT_PLACED) gpl_out_of_memory(L);
  if (placing != GP_PLACED) return gpl_refuse(L, placing == GP_ON_WALL ? "blocked" : "occupied");
  lua_pushboolean(L, true);
  return 1;
}

static int world_spawn(lua_State *L) {
  enum { WORLD = 1, OPTIONS, AGENT, AGENTS };
  const gpl_handle *handle = gpl_check(L, WORLD, GPL_WORLD, NULL);
  gpl_world_body(L, handle);
  lua_settop(L, OPTIONS);
  gpl_agent *agent = memset(lua_newuserdata(L, sizeof *agent), 0, sizeof *agent);
  gpl_set_type(L, GPL_AGENT);
  lua_createtable(L, 0, 2);
  lua_setuservalue(L, AGENT);
  lua_pushvalue(L, WORLD);
  gpl_set_own(L, AGENT, GPL_AGENT_WORLD);
  gpl_get_own(L, WORLD, "agents");

  if (!gpl_options(L, OPTIONS, names) || !gpl_option(L, OPTIONS, "at"))
    gpl_fail(L, "spawn needs a cell, as in world:spawn { at = { 3, 4 } }");
  gp_point at;
  bool inside = gpl_locate(handle->grid, gpl_point(L, -1, "at"), &at);
  draft given = {.agent = {.world = handle, .speed = 4, .sight = 10, .cone = 360, .solid = true}};
  for (int trait = 0; trait < AT; trait++) {
    if (!gpl_option(L, OPTIONS, names[trait])) continue;
    int index = lua_gettop(L);
    read_trait(L, trait, index, WORLD, &given);
    lua_settop(L, index);
    if (trait == PROFILE || trait == TEAM) gpl_set_own(L, AGENT, names[trait]);
  }
  if (!inside) return gpl_refuse(L, "outside");

  gp_world *world = &gpl_world_body(L, handle)->core;
  if (world->count == GP_MAX_AGENTS)
    gpl_fail(L, "a world may have at most %d agents", GP_MAX_AGENTS);
  // Listing it first, under the slot that it will get, leaves nothing to fail afterwards.
  lua_pushvalue(L, AGENT);
  lua_rawseti(L, AGENTS, gp_world_next_slot(world));
  gp_traits traits = traits_of(&given, gpl_profile(L, handle->grid, given.profile));
  gp_agent *body;
  gp_placing placing = gp_world_spawn(world, &traits, at, &body);
  if (placing != GP_PLACED) return gpl_placing_result(L, placing);
  *agent = given.agent;
  agent->id = gp_id_of(body);
  lua_settop(L, AGENT);
  return 1;
}

static int trait_named(lua_State *L, int index) {
  size_t length;
  const char *name = lua_type(L, index) == LUA_TSTRING ? lua_tolstring(L, index, &length) : "";
  for (int trait = 0; name[0] && names[trait]; trait++)
    if (name[0] == names[trait][0] && !strcmp(name, names[trait]) && strlen(name) == length)
      return trait;
  return -1;
}

GP_INLINE bool push_method(lua_State *L) {
  (void)lua_rawgeti(L, lua_upvalueindex(2 + GPL_AGENT), GPL_METHODS_SLOT);
  lua_pushvalue(L, 2);
  return lua_rawget(L, -2) != LUA_TNIL;
}

static int agent_index(lua_State *L) {
  if (push_method(L)) return 1;
  const gpl_agent *agent = gpl_check(L, 1, GPL_AGENT, NULL);
  lua_getuservalue(L, 1);
  lua_pushvalue(L, 2);
  if (lua_rawget(L, -2) != LUA_TNIL) return 1;
  switch (trait_named(L, 2)) {
  case SPEED: gpl_push_number(L, agent->speed); break;
  case SOLID: lua_pushboolean(L, agent->solid); break;
  case ANCHORED: lua_pushboolean(L, agent->anchored); break;
  case SIGHT: gpl_push_number(L, agent->sight); break;
  case CONE: gpl_push_number(L, agent->cone); break;
  case AT:
    if (!gpl_living(agent)) break;
    lua_createtable(L, 1, 0);
    gpl_put_point(L, agent->world->grid->origin, gp_corner_of(gpl_agent_body(L, agent)), 1);
    (void)lua_rawgeti(L, -1, 1);
    break;
  default:
    if (lua_type(L, 2) == LUA_TSTRING && !strcmp(lua_tostring(L, 2), "world"))
      gpl_get_own(L, 1, GPL_AGENT_WORLD);
  }
  return 1;
}

static void assign_trait(lua_State *L, gpl_agent *agent, int trait) {
  enum { AGENT = 1, VALUE = 3 };
  draft given = {*agent, NULL, gpl_agent_body(L, agent)->traits.team};
  gpl_get_own(L, AGENT, GPL_AGENT_WORLD);
  read_trait(L, trait, VALUE, lua_gettop(L), &given);
  gp_agent *body = gpl_agent_body(L, agent);
  gp_profile *profile =
      trait == PROFILE ? gpl_profile(L, agent->world->grid, given.profile) : body->traits.profile;
  gp_traits traits = traits_of(&given, profile);
  gp_placing placing = gp_world_set_traits(&gpl_open_world(agent->world)->core, body, &traits);
  if (placing == GP_NOT_PLACED) gpl_out_of_memory(L);
  if (placing != GP_PLACED)
    gpl_fail(
        L, "%s cannot be set to %s here, because the agent's place would be \"%s\"; move it first",
        names[trait], gpl_describe(L, VALUE), placing == GP_ON_WALL ? "blocked" : "occupied");
  *agent = given.agent;
}

static int agent_newindex(lua_State *L) {
  gpl_agent *agent = gpl_check(L, 1, GPL_AGENT, NULL);
  lua_settop(L, 3);
  if (push_method(L))
    gpl_fail(L, "%s is a method of agents; give your field another name", gpl_describe(L, 2));
  int trait = trait_named(L, 2);
  if (trait == AT) gpl_fail(L, "at cannot be assigned; use agent:place(x, y)");
  if (trait >= 0) assign_trait(L, agent, trait);
  if (trait >= 0 && trait != PROFILE && trait != TEAM) return 0;
  lua_getuservalue(L, 1);
  lua_pushvalue(L, 2);
  lua_pushvalue(L, 3);
  lua_rawset(L, -3);
  return 0;
}

const luaL_Reg gpl_spawn_methods[] = {{"spawn", world_spawn}, {NULL, NULL}};

const luaL_Reg gpl_agent_metamethods[] = {
    {"__index", agent_index}, {"__newindex", agent_newindex}, {NULL, NULL}};
