// Saving and restoring, in the parts that the Lua layer puts together.
#include "binding/format1.h"
#include "binding/save_file.h"
#include "binding/teams.h"

enum { WORLD = 1, DATA };

static void free_bytes(gpl_world *world) {
  gp_free(world->memory, world->bytes.items);
  world->bytes = (gp_bytes){0};
}

static void begin_writing(gpl_world *world, gp_stream *stream) {
  free_bytes(world);
  gp_stream_begin_writing(stream, world->memory, &world->bytes);
}

static void write_setup(lua_State *L, gp_stream *stream, const gpl_world *world) {
  int top = lua_gettop(L);
  gpl_push_grid_of(L, WORLD);
  gpl_get_own(L, -1, "terrains");
  gpl_write_setup(L, stream, lua_touserdata(L, -2), lua_gettop(L), gp_world_is_free(world->core));
  lua_settop(L, top);
}

static void write_file(lua_State *L, gpl_world *world) {
  gp_stream stream;
  begin_writing(world, &stream);
  gp_stream_allocated(&stream,
                      GP_RESERVE(world->memory, world->bytes, world->last_save_size + 4096));
  gpl_begin_file(&stream);
  write_setup(L, &stream, world);
  gpl_end_section(&stream, GPL_SETUP);
  gp_world_save(world->core, &stream);
  gpl_end_section(&stream, GPL_CORE);
  gpl_write_values(&stream, world);
  gpl_end_section(&stream, GPL_VALUES);
  gpl_end_file(&stream);
  gpl_free_values(world);
  world->last_save_size = world->bytes.count;
  if (!stream.problem) return;
  free_bytes(world);
  if (stream.problem == GP_TOO_LITTLE_MEMORY) gpl_out_of_memory(L);
  gpl_fail(L, "the world cannot be saved: its size or a number in it is past the format's limits");
}

// A finaliser that runs while Lua makes room may close the world, or save it again. From 5.4 on,
// Lua has made its copy by then.
static void push_bytes(lua_State *L, gpl_world *world) {
  size_t size = world->bytes.count;
  const void *bytes = world->bytes.items;
  if (LUA_VERSION_NUM < 504) {
    void *copy = lua_newuserdata(L, size);
    if (gpl_self_world(L)->bytes.count != size)
      gpl_fail(L, "a finaliser saved the world while it was being saved");
    bytes = memcpy(copy, world->bytes.items, size);
  }
  lua_pushlstring(L, bytes, size);
  free_bytes(gpl_self_world(L));
}

// save(world, root, names) gives the data, or nil, a value that can't be saved, and whether its
// metatable is the cause.
static int save(lua_State *L) {
  enum { ROOT = 2, NAMES, LIST, AGENTS, SAVED };
  lua_settop(L, NAMES);
  luaL_checkstack(L, 2 * LUA_MINSTACK, NULL);
  int count = (int)gp_world_count(gpl_self_world(L)->core);
  lua_createtable(L, 64 + 5 * count, 0);
  lua_createtable(L, count, 0);
  lua_pushvalue(L, AGENTS);
  lua_setfield(L, ROOT, "agents");
  gpl_get_own(L, WORLD, "saved");
  int keys = gpl_push_transient_keys(L);
  gpl_world *world = gpl_self_world(L);
  gpl_list_agents(L, WORLD, world->core, AGENTS);
  gpl_forget_teams(L, WORLD);
  if (!gpl_gather_values(L, world, (gpl_save_arguments){WORLD, ROOT, NAMES, LIST, SAVED, keys})) {
    gpl_free_values(world);
    lua_pushnil(L);
    lua_insert(L, -3);
    return 3;
  }
  write_file(L, world);
  push_bytes(L, world);
  return 1;
}

static void check_setup(lua_State *L, gpl_world *world) {
  gp_stream own, saved;
  gpl_open_section(L, DATA, GPL_SETUP, &saved);
  begin_writing(world, &own);
  own.is_format_1 = saved.is_format_1;
  write_setup(L, &own, world);
  gp_stream_flush(&own);
  bool is_same = !own.problem && (size_t)(saved.end - saved.next) == world->bytes.count &&
                 !memcmp(saved.next, world->bytes.items, world->bytes.count);
  free_bytes(world);
  if (own.problem == GP_TOO_LITTLE_MEMORY) gpl_out_of_memory(L);
  if (!is_same)
    gpl_fail(L, "the save is of a world with another size, terrains, options or movement; use "
                "gridpath.load");
}

// read_values(world, data, known) gives the root, the agents, their own tables and their drafts,
// and whether the save is of format 1.
static int read_values(lua_State *L) {
  enum { KNOWN = DATA + 1 };
  gp_stream stream;
  lua_settop(L, KNOWN);
  gpl_check_file(L, DATA);
  check_setup(L, gpl_self_world(L));
  gpl_open_section(L, DATA, GPL_VALUES, &stream);
  gpl_read_values(L, &stream, WORLD, KNOWN);
  lua_pushboolean(L, stream.is_format_1);
  return 5;
}

static void unstage(gpl_world *world) {
  gp_restoration_free(world->staged);
  world->staged = NULL;
}

// The arguments of stage and commit.
enum { AGENTS = DATA + 1, OWNS, DRAFTS, BY_SLOT, TEAM_COUNT };

// Fills BY_SLOT with the living agents. False unless each has exactly one draft.
static bool match_drafts(lua_State *L, const gp_world *staged, gpl_drafts *drafts) {
  uint32_t living = 0;
  for (uint32_t i = 0; i < drafts->count; i++) {
    gpl_agent *draft = &drafts->agents[i];

    draft->is_restored = draft->awaits;
    if (!gp_world_has(staged, draft->id) || !(draft->id >> 32 & 1)) {
      if (!gp_world_had(staged, draft->id)) draft->id = GPL_NOBODY;
      continue;
    }
    bool is_listed = lua_rawgeti(L, BY_SLOT, gp_slot_of(draft->id)) != LUA_TNIL;
    (void)lua_rawgeti(L, AGENTS, (lua_Integer)i + 1);
    if (is_listed && !lua_rawequal(L, -1, -2)) return false;
    draft->settings = gp_world_settings(staged, draft->id);
    lua_rawseti(L, BY_SLOT, gp_slot_of(draft->id));
    lua_pop(L, 1);
    living++;
  }
  // Empty slots hold false, so that the list has no holes.
  for (uint32_t slot = 1; slot < gp_world_slot_count(staged); slot++) {
    if (lua_rawgeti(L, BY_SLOT, slot) == LUA_TNIL) {
      lua_pushboolean(L, false);
      lua_rawseti(L, BY_SLOT, slot);
    }
    lua_pop(L, 1);
  }
  return living == gp_world_count(staged);
}

// stage(world, data, agents, owns, drafts, by_slot, team_count) reads the core's part, and fills
// `by_slot`. Only format 1 needs the count.
static int stage(lua_State *L) {
  gp_stream stream;
  gpl_open_section(L, DATA, GPL_CORE, &stream);
  const gp_format_1 *format_1 =
      stream.is_format_1
          ? gpl_push_format_1(L, lua_touserdata(L, DRAFTS), (uint32_t)lua_tointeger(L, TEAM_COUNT))
          : NULL;
  gpl_world *world = gpl_self_world(L);
  unstage(world);
  world->staged =
      gp_restoration_read(world->core, &stream, gpl_has_working_state(L, DATA), format_1);
  world->staged_drafts = lua_touserdata(L, DRAFTS);
  if (world->staged &&
      !gp_stream_check(
          &stream, match_drafts(L, gp_restoration_world(world->staged), lua_touserdata(L, DRAFTS))))
    unstage(world);
  gpl_check_stream(L, &stream);
  return 0;
}

// An agent that the save does not hold is gone, and its id may go to another.
static void retire_all(lua_State *L, const gp_world *world) {
  gpl_get_own(L, WORLD, "spawned");
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
    gpl_agent *agent = lua_touserdata(L, -1);
    if (!gp_world_had(world, agent->id)) agent->id = GPL_NOBODY;
    agent->script = NULL;
    agent->awaits = agent->is_asked = false;
  }
}

// commit(world, data, agents, owns, drafts, by_slot) allocates nothing. It gives false
// if the save has to be staged again.
static int commit(lua_State *L) {
  gpl_world *world = gpl_self_world(L);
  const gpl_drafts *drafts = lua_touserdata(L, DRAFTS);
  bool is_ready =
      world->staged && world->staged_drafts == drafts && gp_restoration_is_current(world->staged);
  if (is_ready) {
    gp_world_free(world->core);
    world->core = gp_restoration_finish(world->staged);
    world->staged = NULL;

    world->outcome_count = drafts->outcome_count;
    world->spawn_count = drafts->spawn_count;
    world->finished = world->resumed = 0;
    retire_all(L, world->core);
  }
  for (uint32_t i = 0; is_ready && i < drafts->count; i++) {
    (void)lua_rawgeti(L, AGENTS, (lua_Integer)i + 1);
    *(gpl_agent *)lua_touserdata(L, -1) = drafts->agents[i];
    (void)lua_rawgeti(L, OWNS, (lua_Integer)i + 1);
    lua_setuservalue(L, -2);
    lua_pop(L, 1);
  }
  lua_pushboolean(L, is_ready);
  return 1;
}

// precedes(a, b) compares two strings by their bytes, where `<` would go by the locale.
static int precedes(lua_State *L) {
  lua_pushboolean(L, strcmp(luaL_checkstring(L, 1), luaL_checkstring(L, 2)) < 0);
  return 1;
}

void gpl_free_saving(gpl_world *world) {
  unstage(world);
  free_bytes(world);
  gpl_free_values(world);
}

const luaL_Reg gpl_save_functions[] = {{"save", save},         {"read_values", read_values},
                                       {"stage", stage},       {"commit", commit},
                                       {"precedes", precedes}, {NULL, NULL}};
