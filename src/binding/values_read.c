// Reads Lua's values. Any allocation may run a finaliser, so it keeps no pointer into the core.
#include "binding/format1.h"
#include "binding/save_file.h"
#include "binding/values.h"
#include "search/setup.h"

// A table that has been made, and waits for its contents.
typedef struct blank {
  uint32_t entry, agent; // numbers in their lists; the second is 0 for a plain table
  uint32_t array_count, pair_count;
} blank;

typedef struct reader {
  lua_State *L;
  gp_stream *stream;
  int world, known, agents, owns, entries, saved, taken, world_key; // stack indices
  gpl_drafts *drafts;
  gpl_agent new_agent; // what each draft starts as
  blank *blanks;
  uint32_t blank_count, entry_count, most_agents;
  uint64_t promised; // values that the tables so far declare; each needs at least a byte
} reader;

static void check(const reader *job, bool is_valid) {
  if (!gp_stream_check(job->stream, is_valid)) gpl_check_stream(job->L, job->stream);
}

static void push_string(const reader *job) {
  size_t length = gp_stream_count(job->stream, 0, INT32_MAX);
  const uint8_t *text = gp_stream_take(job->stream, length);
  check(job, text);
  lua_pushlstring(job->L, (const char *)text, length);
}

static void push_known(const reader *job) {
  lua_State *L = job->L;
  push_string(job);
  lua_pushvalue(L, -1);
  if (lua_rawget(L, job->known) == LUA_TNIL)
    gpl_fail(L, "the save needs the name %s, which known lacks",
             gpl_describe(L, lua_gettop(L) - 1));
  lua_remove(L, -2);
}

static void push_blank(reader *job, uint32_t entry, uint32_t agent) {
  gp_stream *stream = job->stream;
  blank table = {entry, agent, 0, 0};
  table.array_count = gp_stream_count(stream, 0, INT32_MAX);
  table.pair_count = gp_stream_count(stream, 0, INT32_MAX - 1);
  job->promised += table.array_count + 2 * (uint64_t)table.pair_count;
  check(job, job->promised <= (uint64_t)(stream->end - stream->next));
  job->blanks[job->blank_count++] = table;
  lua_createtable(job->L, (int)table.array_count, (int)table.pair_count + (agent != 0));
}

// Claims the object on top of the stack for an entry. False if another entry already has it.
static bool take(const reader *job) {
  lua_State *L = job->L;
  lua_pushvalue(L, -1);
  bool is_untaken = lua_rawget(L, job->taken) == LUA_TNIL;
  lua_pop(L, 1);
  lua_pushvalue(L, -1);
  lua_pushboolean(L, true);
  lua_rawset(L, job->taken);
  return is_untaken;
}

// Pushes the agent's existing Lua object, or else a new one, which counts as removed until the
// commit.
static void push_agent(reader *job, uint32_t entry) {
  lua_State *L = job->L;
  check(job, job->drafts->count < job->most_agents);
  gpl_agent *draft = &job->drafts->agents[job->drafts->count++];
  *draft = job->new_agent;
  if (job->stream->is_format_1) {
    gpl_read_agent_of_format_1(job->stream, draft);
  } else {
    gp_stream_record(job->stream, gpl_agent_layout, draft);
    if (gp_stream_flag(job->stream, false))
      gp_stream_record(job->stream, gp_settings_layout, &draft->settings);
  }
  check(job, true);
  lua_pushnumber(L, gpl_saved_key(draft));
  if (lua_rawget(L, job->saved) == LUA_TNIL || !take(job)) {
    lua_pop(L, 1);
    lua_pushnumber(L, gpl_saved_key(draft));
    gpl_new_agent(L, job->world);
    take(job);
    lua_pushvalue(L, -1);
    lua_insert(L, -3);
    lua_rawset(L, job->saved);
  }
  lua_pushvalue(L, -1);
  lua_rawseti(L, job->agents, job->drafts->count);
  push_blank(job, entry, job->drafts->count);
  lua_rawseti(L, job->owns, job->drafts->count);
}

// Chooses the Lua object for a profile or a layer: the one that was saved, if it is still alive, or
// else the fresh one on top of the stack. The choice is left on top, at the index `grid`.
static void prefer_saved(const reader *job, int grid, const gpl_handle *fresh) {
  lua_State *L = job->L;
  int made = lua_gettop(L);

  lua_pushlightuserdata(L, fresh->body);
  bool is_there = lua_rawget(L, job->saved) != LUA_TNIL && take(job);
  lua_pushvalue(L, is_there ? -1 : made);
  lua_replace(L, grid);
  lua_settop(L, grid);
}

// The handle is made first, so that it owns the reference whatever fails afterwards.
static void push_profile_or_layer(const reader *job, bool is_layer) {
  lua_State *L = job->L;
  gp_rules rules = {0};
  gpl_push_grid_of(job->L, job->world);
  int index = lua_gettop(L);
  gpl_grid *grid = lua_touserdata(L, index);
  gpl_handle *layer = gpl_new(L, GPL_LAYER, sizeof *layer, index);
  if (is_layer) rules.layer = gp_stream_layer(job->stream, &gpl_ready(L, grid)->map.grid, NULL);
  else gp_stream_rules(job->stream, &gpl_ready(L, grid)->map.grid, &rules);
  *layer = (gpl_handle){.grid = grid, .body = rules.layer};
  check(job, rules.layer || !is_layer);
  prefer_saved(job, index, is_layer ? layer : gpl_push_profile(L, index, &rules));
}

static void push_entry(reader *job, uint32_t entry) {
  switch (gp_stream_number(job->stream, 0, GPL_TABLE_ENTRY)) {
  case GPL_STRING_ENTRY: push_string(job); break;
  case GPL_KNOWN_ENTRY: push_known(job); break;
  case GPL_AGENT_ENTRY: push_agent(job, entry); break;
  case GPL_WORLD_ENTRY: lua_pushvalue(job->L, job->world); break;
  case GPL_GRID_ENTRY: gpl_push_grid_of(job->L, job->world); break;
  case GPL_PROFILE_ENTRY: push_profile_or_layer(job, false); break;
  case GPL_LAYER_ENTRY: push_profile_or_layer(job, true); break;
  default: push_blank(job, entry, 0);
  }
}

static void push_integer(lua_State *L, uint64_t bits) {
  int64_t integer;
  memcpy(&integer, &bits, sizeof integer);
  if (!gpl_push_exact_integer(L, integer))
    gpl_fail(L, "the save holds a whole number that is too large for this Lua");
}

GP_INLINE void push_value(const reader *job, bool is_key) {
  lua_State *L = job->L;
  uint64_t tag = gp_stream_number(job->stream, 0, GPL_REAL + (uint64_t)job->entry_count);
  if (tag >= GPL_FIRST_ENTRY) {
    (void)lua_rawgeti(L, job->entries, (lua_Integer)(tag - GPL_REAL));
  } else if (tag == GPL_REAL) {
    double real = gp_stream_any_real(job->stream, 0);
    check(job, !is_key || real == real);
    lua_pushnumber(L, real == real ? real : NAN);
  } else if (tag == GPL_INTEGER) {
    push_integer(L, gp_stream_signed(job->stream, 0));
  } else if (tag == GPL_NIL) {
    check(job, !is_key);
    lua_pushnil(L);
  } else {
    lua_pushboolean(L, tag == GPL_TRUE);
  }
}

static void fill(const reader *job, blank table) {
  lua_State *L = job->L;
  (void)lua_rawgeti(L, table.agent ? job->owns : job->entries,
                    table.agent ? table.agent : table.entry);
  int index = lua_gettop(L);
  if (table.agent) lua_pushnil(L);
  else push_value(job, false);
  for (uint32_t i = 1; i <= table.array_count; i++) {
    push_value(job, false);
    lua_rawseti(L, index, i);
  }
  for (uint32_t i = 0; i < table.pair_count; i++) {
    push_value(job, true);
    push_value(job, false);
    lua_rawset(L, index);
  }
  if (!lua_isnil(L, -1)) {
    check(job, lua_istable(L, -1));
    lua_setmetatable(L, index);
  }
  if (table.agent) {
    lua_pushvalue(L, job->world_key);
    lua_pushvalue(L, job->world);
    lua_rawset(L, index);
  }
  lua_settop(L, index - 1);
}

void gpl_read_values(lua_State *L, gp_stream *stream, int world_index, int known_index) {
  luaL_checkstack(L, 2 * LUA_MINSTACK, NULL);
  int root = lua_gettop(L) + 1;
  reader job = {
      L,
      stream,
      world_index,
      known_index,
      .agents = root + 1,
      .owns = root + 2,
      .entries = root + 4,
      .saved = root + 5,
      .taken = root + 6,
      .world_key = root + 7,
      .new_agent = {.world = lua_touserdata(L, world_index), .settings = gp_default_settings()}};
  uint64_t spawn_count = gp_stream_number(stream, 0, UINT32_MAX);
  uint32_t outcome_count = gp_stream_u32(stream, 0, UINT32_MAX);
  job.most_agents = gp_stream_count(stream, 0, INT32_MAX);
  job.entry_count = gp_stream_count(stream, 0, INT32_MAX);
  check(&job, job.entry_count > job.most_agents);
  lua_pushnil(L);
  lua_createtable(L, (int)job.most_agents, 0);
  lua_createtable(L, (int)job.most_agents, 0);
  job.drafts = lua_newuserdata(L, sizeof(gpl_drafts) + job.most_agents * sizeof(gpl_agent));
  *job.drafts = (gpl_drafts){spawn_count, outcome_count, 0};
  lua_createtable(L, (int)job.entry_count, 0);
  gpl_get_own(L, world_index, "saved");
  lua_createtable(L, 0, (int)job.most_agents); // the objects that have been taken
  lua_pushliteral(L, GPL_KEY(world));
  job.blanks = lua_newuserdata(L, job.entry_count * sizeof(blank));
  for (uint32_t entry = 1; entry <= job.entry_count; entry++) {
    push_entry(&job, entry);
    lua_rawseti(L, job.entries, entry);
  }
  for (uint32_t i = 0; i < job.blank_count; i++) fill(&job, job.blanks[i]);
  check(&job, job.blank_count && job.blanks[0].entry == 1 && !job.blanks[0].agent &&
                  stream->next == stream->end);
  (void)lua_rawgeti(L, job.entries, 1);
  lua_replace(L, root);
  lua_settop(L, root + 3);
}
