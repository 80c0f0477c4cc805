// Spawning, and an agent's fields: its traits and the user's own.
#include <math.h>
#include <string.h>

#include "binding/world.h"

// In the order of `readable`. Those before AT can be set.
enum {
  SPEED,
  PROFILE,
  SOLID,
  TEAM,
  ANCHORED,
  SIGHT,
  CONE,
  PRIORITY,
  PUPPET,
  RADIUS,
  ACCELERATION,
  TURN_RATE,
  AT,
  VELOCITY,
  BLOCKER,
  STATE
};
#define TRAITS                                                                                     \
  "speed", "profile", "solid", "team", "anchored", "sight", "cone", "priority", "puppet",          \
      "radius", "acceleration", "turn_rate", "at"
static const char *const names[] = {TRAITS, NULL};
static const char *const readable[] = {TRAITS, "velocity", "blocker", "state", NULL};

// A copy of an agent with new traits, which is stored only if the core accepts them.
typedef struct draft {
  gpl_agent agent;
  const gpl_handle *profile;
  uint32_t team;
} draft;

uint32_t gpl_team(lua_State *L, int index, int world_index) {
  if (!lua_toboolean(L, index)) return 0;
  if (!lua_rawequal(L, index, index)) gpl_fail(L, "team must be a name such as \"orcs\", not NaN");
  gpl_get_own(L, world_index, "teams");
  lua_pushvalue(L, index);
  if (lua_rawget(L, -2) != LUA_TNUMBER) {
    gpl_world *world = gpl_world_body(L, lua_touserdata(L, world_index));
    lua_pushinteger(L, (lua_Integer)world->team_count + 1);
    lua_pushvalue(L, index);
    lua_pushvalue(L, -2);
    lua_rawset(L, -5);
    world->team_count++;
  }
  return (uint32_t)lua_tointeger(L, -1);
}

static void read_trait(lua_State *L, int trait, int index, int world_index, draft *to) {
  gpl_agent *agent = &to->agent;
  switch (trait) {
  case SPEED: agent->speed = gpl_number(L, index, "speed", 0, GPL_ANY); break;
  case PROFILE: to->profile = gpl_optional_profile(L, index, agent->world->grid); break;
  case SOLID: agent->solid = gpl_boolean(L, index, "solid"); break;
  case TEAM: to->team = gpl_team(L, index, world_index); break;
  case ANCHORED: agent->anchored = gpl_boolean(L, index, "anchored"); break;
  case SIGHT: agent->sight = gpl_number(L, index, "sight", 0, GPL_ANY); break;
  case PRIORITY:
    agent->priority = gpl_number(L, index, "priority", -GPL_MAX_PRIORITY, GPL_MAX_PRIORITY);
    break;
  case PUPPET: agent->puppet = gpl_boolean(L, index, "puppet"); break;
  case RADIUS: agent->radius = gpl_number(L, index, "radius", GPL_MIN_RADIUS, GP_MAX_RADIUS); break;
  case ACCELERATION:
    agent->acceleration = gpl_number(L, index, "acceleration", GPL_MIN_ACCELERATION, GPL_ANY);
    break;
  case TURN_RATE:
    agent->turn_rate = gpl_number(L, index, "turn_rate", GPL_MIN_TURN_RATE, GPL_ANY);
    break;
  default: agent->cone = gpl_number(L, index, "cone", 0, GPL_MAX_CONE); break;
  }
}

// By default the disc is slightly smaller than the square of its profile.
static double radius_of(const gpl_agent *agent) {
  return agent->radius > 0 ? agent->radius : (agent->size * 5 - 1) / 10.0;
}

// By default it takes a twelfth of a second to reach its speed, or less if it is slow.
static double acceleration_of(const gpl_agent *agent) {
  return agent->acceleration > 0 ? agent->acceleration : 12 * GP_MIN(GP_MAX(agent->speed, 4), 1e9);
}

static gp_traits traits_of(const draft *from, gp_profile *profile) {
  const double slowest = 1e-9, fastest = 1e9, half_degree = 3.14159265358979323846 / 360;
  const gpl_agent *agent = &from->agent;
  double speed = agent->speed > 0 ? GP_MIN(GP_MAX(agent->speed, slowest), fastest) : 0;
  // Rounding hides the last digits of the cosine, in which platforms differ.
  double cosine = floor(cos(agent->cone * half_degree) * 1e6 + 0.5) / 1e6;
  return (gp_traits){.profile = profile,
                     .speed = speed,
                     .sight = (float)GP_MIN(agent->sight, 2.0 * GP_MAX_SIDE),
                     .cone_cosine = (float)cosine,
                     .priority = (float)agent->priority,
                     .team = from->team,
                     .solid = agent->solid,
                     .anchored = agent->anchored,
                     .puppet = agent->puppet,
                     .radius = (float)radius_of(agent),
                     .acceleration = (float)GP_MIN(acceleration_of(agent), 1e9),
                     .turn_rate = (float)(GP_MIN(agent->turn_rate, 1e9) * 2 * half_degree)};
}

int gpl_placing_result(lua_State *L, gp_placing placing) {
  if (placing == GP_PLACING_NO_MEMORY) gpl_out_of_memory(L);
  if (placing != GP_PLACED) return gpl_refuse(L, placing == GP_ON_WALL ? "blocked" : "occupied");
  lua_pushboolean(L, true);
  return 1;
}

gpl_agent *gpl_new_agent(lua_State *L, int world_index, uint64_t serial) {
  gpl_agent *agent = lua_newuserdata(L, sizeof *agent);
  *agent = (gpl_agent){.id = GPL_NOBODY, .serial = serial};
  gpl_set_type(L, GPL_AGENT);
  lua_createtable(L, 0, 2);
  lua_pushvalue(L, world_index);
  lua_setfield(L, -2, GPL_AGENT_WORLD);
  lua_setuservalue(L, -2);
  gpl_get_own(L, world_index, "spawned");
  lua_pushnumber(L, (lua_Number)serial);
  lua_pushvalue(L, -3);
  lua_rawset(L, -3);
  lua_pop(L, 1);
  return agent;
}

static int world_spawn(lua_State *L) {
  enum { WORLD = 1, OPTIONS, AGENT };
  const gpl_handle *handle = gpl_check(L, WORLD, GPL_WORLD, NULL);

  lua_settop(L, OPTIONS);
  gpl_agent *agent = gpl_new_agent(L, WORLD, ++gpl_world_body(L, handle)->spawn_count);
  if (!gpl_options(L, OPTIONS, names) || !gpl_option(L, OPTIONS, "at"))
    gpl_fail(L, "spawn needs a cell, as in world:spawn { at = { 3, 4 } }");
  gpl_spot at = gpl_spot_of(L, handle, -1, "at");
  draft given = {.agent = {.world = handle,
                           .serial = agent->serial,
                           .speed = 4,
                           .sight = 10,
                           .cone = 360,
                           .turn_rate = 720,
                           .solid = true}};
  for (int trait = 0; trait < AT; trait++) {
    if (!gpl_option(L, OPTIONS, names[trait])) continue;
    int index = lua_gettop(L);
    read_trait(L, trait, index, WORLD, &given);
    lua_settop(L, index);
    if (trait == PROFILE || trait == TEAM) gpl_set_own(L, AGENT, names[trait]);
  }
  if (!at.is_inside) return gpl_refuse(L, "outside");

  gpl_get_own(L, WORLD, "agents");
  gp_world *world = gpl_world_body(L, handle)->core;
  if (gp_world_count(world) == GP_MAX_AGENTS)
    gpl_fail(L, "a world may have at most %d agents", GP_MAX_AGENTS);
  // Listing it first, under the slot that it will get, leaves nothing to fail afterwards.
  lua_pushvalue(L, AGENT);
  lua_rawseti(L, -2, gp_world_next_slot(world));
  gp_profile *profile = gpl_profile(L, handle->grid, given.profile);
  given.agent.size = profile->mover.size;
  gp_traits traits = traits_of(&given, profile);
  gp_placing placing = gp_world_spawn(world, &traits, at.position, &given.agent.id);
  if (placing != GP_PLACED) return gpl_placing_result(L, placing);
  *agent = given.agent;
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

// The trait that a key names as a field, or -1. Those from PRIORITY to TURN_RATE are not fields:
// only agent:get and agent:set reach them, so their names stay free for the user.
static int field_named(lua_State *L, int index) {
  int trait = trait_named(L, index);
  return trait >= PRIORITY && trait < AT ? -1 : trait;
}

GP_INLINE bool push_method(lua_State *L, int slot) {
  (void)lua_rawgeti(L, lua_upvalueindex(2 + GPL_AGENT), slot);
  lua_pushvalue(L, 2);
  return lua_rawget(L, -2) != LUA_TNIL;
}

static int push_trait(lua_State *L, const gpl_agent *agent, int trait) {
  switch (trait) {
  case SPEED: gpl_push_number(L, agent->speed); break;
  case SOLID: lua_pushboolean(L, agent->solid); break;
  case ANCHORED: lua_pushboolean(L, agent->anchored); break;
  case SIGHT: gpl_push_number(L, agent->sight); break;
  case CONE: gpl_push_number(L, agent->cone); break;
  case PRIORITY: gpl_push_number(L, agent->priority); break;
  case PUPPET: lua_pushboolean(L, agent->puppet); break;
  case RADIUS: gpl_push_number(L, radius_of(agent)); break;
  case ACCELERATION: gpl_push_number(L, acceleration_of(agent)); break;
  case TURN_RATE: gpl_push_number(L, agent->turn_rate); break;
  case STATE: gpl_get_own(L, 1, GPL_AGENT_STATE); break;
  case AT:
    lua_createtable(L, 1, 0);
    if (gpl_living(agent))
      gpl_put_point(L, agent->world->grid->origin, gp_world_cell(gpl_living(agent), agent->id), 1);
    (void)lua_rawgeti(L, -1, 1);
    break;
  default: gpl_get_own(L, 1, names[trait]);
  }
  return 1;
}

static int agent_index(lua_State *L) {
  if (push_method(L, GPL_METHODS_SLOT)) return 1;
  const gpl_agent *agent = gpl_check(L, 1, GPL_AGENT, NULL);
  lua_getuservalue(L, 1);
  lua_pushvalue(L, 2);
  if (lua_rawget(L, -2) != LUA_TNIL) return 1;
  int trait = field_named(L, 2);
  if (trait >= 0) return push_trait(L, agent, trait);
  if (!push_method(L, GPL_SOFT_METHODS_SLOT) && lua_type(L, 2) == LUA_TSTRING &&
      !strcmp(lua_tostring(L, 2), "world"))
    gpl_get_own(L, 1, GPL_AGENT_WORLD);
  return 1;
}

// Sets the traits whose `values` are stack indices, and not 0. It sets all of them or none.
static void assign_traits(lua_State *L, gpl_agent *agent, const int values[AT]) {
  enum { AGENT = 1 };
  draft given = {*agent, NULL, gp_world_traits(gpl_agent_world(L, agent), agent->id).team};
  gpl_get_own(L, AGENT, GPL_AGENT_WORLD);
  int world_index = lua_gettop(L);
  for (int trait = 0; trait < AT; trait++) {
    if (values[trait]) read_trait(L, trait, values[trait], world_index, &given);
    lua_settop(L, world_index);
  }
  gp_world *world = gpl_agent_world(L, agent);
  gp_profile *profile = values[PROFILE] ? gpl_profile(L, agent->world->grid, given.profile)
                                        : gp_world_traits(world, agent->id).profile;
  if (values[PROFILE]) given.agent.size = profile->mover.size;
  gp_traits traits = traits_of(&given, profile);
  gp_placing placing = gp_world_set_traits(world, agent->id, &traits);
  if (placing == GP_PLACING_NO_MEMORY) gpl_out_of_memory(L);
  int culprit = values[PROFILE]  ? PROFILE
                : values[RADIUS] ? RADIUS
                : values[SOLID]  ? SOLID
                                 : PUPPET;
  if (placing != GP_PLACED)
    gpl_fail(
        L, "%s cannot be set to %s here, because the agent's place would be \"%s\"; move it first",
        names[culprit], gpl_describe(L, values[culprit]),
        placing == GP_ON_WALL ? "blocked" : "occupied");
  *agent = given.agent;
  for (int trait = 0; trait < AT; trait++) {
    if (!values[trait] || (trait != PROFILE && trait != TEAM)) continue;
    lua_pushvalue(L, values[trait]);
    gpl_set_own(L, AGENT, names[trait]);
  }
}

static _Noreturn void refuse_at(lua_State *L) {
  gpl_fail(L, "at cannot be assigned; use agent:place(x, y)");
}

static int agent_newindex(lua_State *L) {
  gpl_agent *agent = gpl_check(L, 1, GPL_AGENT, NULL);
  lua_settop(L, 3);
  if (push_method(L, GPL_METHODS_SLOT))
    gpl_fail(L, "%s is a method of agents; give your field another name", gpl_describe(L, 2));
  int trait = field_named(L, 2), values[AT] = {0};
  if (trait == AT) refuse_at(L);
  if (trait >= 0) {
    values[trait] = 3;
    assign_traits(L, agent, values);
    return 0;
  }
  lua_getuservalue(L, 1);
  lua_pushvalue(L, 2);
  lua_pushvalue(L, 3);
  lua_rawset(L, -3);
  return 0;
}

static int agent_set(lua_State *L) {
  gpl_agent *agent = gpl_check(L, 1, GPL_AGENT, NULL);
  lua_settop(L, 2);
  luaL_checkstack(L, AT + LUA_MINSTACK, NULL);
  if (!gpl_options(L, 2, names)) gpl_fail(L, "set needs traits, as in agent:set { speed = 6 }");
  if (gpl_option(L, 2, "at")) refuse_at(L);
  int values[AT];
  for (int trait = 0; trait < AT; trait++)
    values[trait] = gpl_option(L, 2, names[trait]) ? lua_gettop(L) : 0;
  assign_traits(L, agent, values);
  return 0;
}

static int agent_get(lua_State *L) {
  const gpl_agent *agent = gpl_check(L, 1, GPL_AGENT, NULL);
  int trait = gpl_choice(L, 2, "the name", readable);
  if (trait == VELOCITY) {
    gp_position velocity = gp_world_velocity(gpl_agent_world(L, agent), agent->id);
    gpl_push_number(L, velocity.x);
    gpl_push_number(L, velocity.y);
    return 2;
  }
  if (trait != BLOCKER) return push_trait(L, agent, trait);
  gpl_get_own(L, 1, GPL_AGENT_WORLD);
  gpl_get_own(L, -1, "agents");
  const gp_world *world = gpl_agent_world(L, agent);
  gpl_push_agent(L, -1, world, gp_world_blocker(world, agent->id));
  return 1;
}

const luaL_Reg gpl_spawn_methods[] = {{"spawn", world_spawn}, {NULL, NULL}};

const luaL_Reg gpl_trait_methods[] = {{"set", agent_set}, {"get", agent_get}, {NULL, NULL}};

const luaL_Reg gpl_agent_metamethods[] = {
    {"__index", agent_index}, {"__newindex", agent_newindex}, {NULL, NULL}};
