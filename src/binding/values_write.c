// Writes Lua's values. It first copies their graph, and then numbers that in the order of sorted
// keys, so that the bytes do not depend on the order in which Lua traverses a table.
#include <stdlib.h>

#include "base/random.h"
#include "binding/values.h"
#include "search/setup.h"

const gp_member gpl_agent_layout[] = {GP_RANGED(gpl_agent, serial, 1, 9e15),
                                      GP_MEMBER(gpl_agent, id),

                                      GP_MEMBER(gpl_agent, awaits),
                                      GP_MEMBER(gpl_agent, overruled),
                                      GP_MEMBER(gpl_agent, has_list),
                                      GP_MEMBER(gpl_agent, has_stop_when),
                                      GP_MEMBER(gpl_agent, is_asked),
                                      GP_RANGED(gpl_agent, script_order, 0, GP_ORDER_KINDS - 1),
                                      GP_RANGED(gpl_agent, script_orders, 0, 2),
                                      {0}};

typedef struct entry entry;

typedef struct value {
  gpl_tag tag; // GPL_FIRST_ENTRY for any entry
  union {
    int64_t integer;
    double real;
    uint32_t index;
    entry *entry; // in place of the index, once all are gathered
  };
} value;

typedef struct pair {
  value key, value;
} pair;

typedef struct identity {
  const void *address;
  size_t length; // of a string
  int type;      // Lua's
} identity;

struct entry {
  identity who;
  const char *text; // of a string, or a known value's name
  size_t length;
  uint64_t rank; // a sort key: a text's first 8 bytes, or an object's serial number or id
  gpl_entry_kind kind;
  uint32_t number; // in the save, from 1; 0 until it has one
  uint32_t first_pair, pair_count, array_count;
  value metatable;
};

struct gpl_graph {
  GP_LIST(entry) entries;
  GP_LIST(pair) pairs;
  GP_LIST(entry *) numbered;
  uint32_t *slots; // a hash table of indices + 1
  uint32_t slot_count;
};

typedef struct gatherer {
  lua_State *L;
  gpl_world *world;
  gpl_graph *graph;
  gpl_save_arguments at;
} gatherer;

void gpl_free_values(gpl_world *world) {
  gpl_graph *graph = world->graph;
  if (!graph) return;
  void *blocks[] = {graph->entries.items, graph->pairs.items, graph->numbered.items, graph->slots,
                    graph};
  for (size_t i = 0; i < GP_COUNT(blocks); i++) gp_free(world->memory, blocks[i]);
  world->graph = NULL;
}

static void allocated(const gatherer *job, bool worked) {
  if (worked) return;
  gpl_free_values(job->world);
  gpl_out_of_memory(job->L);
}

GP_INLINE uint32_t *slot_for(const gpl_graph *graph, identity who) {
  bool goes_by_text = who.length > 32; // Lua may keep several copies of a long string
  uint64_t hash = goes_by_text ? 0 : (uintptr_t)who.address;
  for (size_t i = 0; goes_by_text && i < who.length; i++)
    hash = hash * 31 + ((const uint8_t *)who.address)[i];
  for (uint64_t at = hash * 0x9E3779B97F4A7C15U >> 32;; at++) {
    uint32_t *slot = &graph->slots[at & (graph->slot_count - 1)];
    const identity *other = *slot ? &graph->entries.items[*slot - 1].who : NULL;
    if (!other || (other->address == who.address && other->type == who.type) ||
        (goes_by_text && other->length == who.length &&
         !memcmp(other->address, who.address, who.length)))
      return slot;
  }
}

static void make_room(const gatherer *job, size_t count) {
  gpl_graph *graph = job->graph;
  if (2 * count <= graph->slot_count) return;
  gp_free(job->world->memory, graph->slots);
  graph->slot_count = count < 1U << 29 ? 4U << gp_highest_bit(count) : 0;
  graph->slots = graph->slot_count
                     ? gp_alloc(job->world->memory, graph->slot_count, sizeof *graph->slots)
                     : NULL;
  allocated(job,
            graph->slots && GP_RESERVE(job->world->memory, graph->entries, graph->slot_count / 2));
  for (uint32_t i = 0; i < graph->entries.count; i++)
    *slot_for(graph, graph->entries.items[i].who) = i + 1;
}

// The name in `known` of the value at an index, or NULL.
static const char *name_of(const gatherer *job, int index, size_t *length) {
  lua_pushvalue(job->L, index);
  const char *name =
      lua_rawget(job->L, job->at.names) == LUA_TSTRING ? lua_tolstring(job->L, -1, length) : NULL;
  lua_pop(job->L, 1);
  return name;
}

// Notes an object under the key on top of the stack, so that `restore` can hand back the same one.
static void remember(const gatherer *job, int index) {
  lua_pushvalue(job->L, index);
  lua_rawset(job->L, job->at.saved);
}

// Fills in the entry for a userdata. False unless that belongs to this world or its grid.
static bool describe_object(const gatherer *job, int index, entry *item) {
  const gpl_handle *world = lua_touserdata(job->L, job->at.world);
  const gpl_agent *agent = gpl_test(job->L, index, GPL_AGENT);
  const gpl_handle *profile = agent ? NULL : gpl_test(job->L, index, GPL_PROFILE);
  const gpl_handle *layer = agent ? NULL : gpl_test(job->L, index, GPL_LAYER);
  if (agent && agent->world == world) {
    item->kind = GPL_AGENT_ENTRY;
    item->rank = agent->serial;
    lua_pushnumber(job->L, gpl_saved_key(agent));
    remember(job, index);
  } else if (profile && profile->grid == world->grid && profile->body) {
    item->kind = GPL_PROFILE_ENTRY;
    const gp_mover *mover = &((const gp_profile *)profile->body)->mover;
    item->rank = mover->key + (mover->layer ? mover->layer->id : 0);

    lua_pushlightuserdata(job->L, profile->body);
    remember(job, index);
  } else if (layer && layer->grid == world->grid && layer->body) {
    item->kind = GPL_LAYER_ENTRY;
    item->rank = ((gp_layer *)layer->body)->id;

    lua_pushlightuserdata(job->L, layer->body);
    remember(job, index);
  } else {
    item->kind = item->who.address == world ? GPL_WORLD_ENTRY : GPL_GRID_ENTRY;
    return item->who.address == world || item->who.address == world->grid;
  }
  return true;
}

// Fills in the entry for a value. False if that can't be saved.
static bool describe(const gatherer *job, int index, entry *item) {
  if (item->who.type == LUA_TUSERDATA && describe_object(job, index, item)) return true;
  item->length = item->who.length;
  item->text =
      item->who.type == LUA_TSTRING ? item->who.address : name_of(job, index, &item->length);
  item->kind = item->who.type == LUA_TSTRING ? GPL_STRING_ENTRY
               : item->text                  ? GPL_KNOWN_ENTRY
                                             : GPL_TABLE_ENTRY;
  for (size_t i = 0; item->text && i < GP_MIN(item->length, 8); i++)
    item->rank |= (uint64_t)(uint8_t)item->text[i] << (56 - 8 * i);
  return item->text || item->who.type == LUA_TTABLE;
}

static GP_NOINLINE bool add_entry(const gatherer *job, int index, identity who, uint32_t *slot) {
  gpl_graph *graph = job->graph;
  entry *item = &graph->entries.items[graph->entries.count];
  *item = (entry){.who = who};
  if (!describe(job, index, item)) return false;
  *slot = ++graph->entries.count;
  make_room(job, graph->entries.count + 1);
  if (who.type == LUA_TSTRING) return true;
  lua_pushvalue(job->L, index);
  lua_rawseti(job->L, job->at.list, graph->entries.count);
  return true;
}

GP_INLINE bool gather_entry(const gatherer *job, int index, int type, value *found) {
  identity who = {.type = type};
  who.address = type == LUA_TSTRING ? lua_tolstring(job->L, index, &who.length)
                                    : lua_topointer(job->L, index);
  uint32_t *slot = slot_for(job->graph, who);
  *found = (value){GPL_FIRST_ENTRY, .index = *slot ? *slot - 1 : job->graph->entries.count};
  return *slot || add_entry(job, index, who, slot);
}

static value number_at(lua_State *L, int index) {
  if (lua_isinteger(L, index)) return (value){GPL_INTEGER, .integer = lua_tointeger(L, index)};
  double real = lua_tonumber(L, index);
  if (real != real)
    memcpy(&real, &(uint64_t){0x7FF8000000000000U}, sizeof real); // one NaN for all processors
  return (value){GPL_REAL, .real = real};
}

// On failure it pushes the value and false, as gpl_gather_values promises.
GP_INLINE bool gather_value(const gatherer *job, int index, value *found) {
  int type = lua_type(job->L, index);
  if (type == LUA_TNUMBER) *found = number_at(job->L, index);
  else if (type == LUA_TBOOLEAN)
    *found = (value){.tag = lua_toboolean(job->L, index) ? GPL_TRUE : GPL_FALSE};
  else if (!gather_entry(job, index, type, found)) {
    lua_pushvalue(job->L, index);
    lua_pushboolean(job->L, false);
    return false;
  }
  return true;
}

// The keys of an agent's own table that may be left out. They are the entries after the root.
static const char *const transient_keys[] = {GPL_KEY(world), GPL_KEY(done), GPL_KEY(stop_when)};

// The first two of those keys are never saved. A `stop_when` is left out if it is stale, or if it
// has no name in `known` and comes from a script that a load starts again, which gives it anew.
static bool is_left_out(const gatherer *job, const gpl_agent *agent, value key, int value_index) {
  if (key.tag != GPL_FIRST_ENTRY || key.index - 1 >= GP_COUNT(transient_keys)) return false;
  return key.index < GP_COUNT(transient_keys) || !agent->has_stop_when ||
         gpl_order_of(agent) == GP_NO_ORDER ||
         (agent->awaits && !agent->overruled && agent->script_orders &&
          !name_of(job, value_index, &(size_t){0}));
}

static bool gather_metatable(const gatherer *job, int table, value *found) {
  if (!lua_getmetatable(job->L, table)) return true;
  lua_pushvalue(job->L, table + 1);
  int name_type = lua_rawget(job->L, job->at.names);
  if (name_type == LUA_TSTRING) gather_value(job, table + 1, found);
  lua_settop(job->L, table);
  if (name_type != LUA_TNIL) return true;
  lua_pushvalue(job->L, table);
  lua_pushboolean(job->L, true);
  return false;
}

static bool gather_contents(const gatherer *job, uint32_t index) {
  lua_State *L = job->L;
  gpl_graph *graph = job->graph;
  const entry *item = &graph->entries.items[index];
  const gpl_agent *agent = item->kind == GPL_AGENT_ENTRY ? item->who.address : NULL;
  int top = lua_gettop(L);
  (void)lua_rawgeti(L, job->at.list, (lua_Integer)index + 1);
  if (agent) lua_getuservalue(L, -1);
  int table = lua_gettop(L), key = table + 1;
  uint32_t first = graph->pairs.count;
  value metatable = {.tag = GPL_NIL};
  if (!gather_metatable(job, table, &metatable)) return false;
  for (lua_pushnil(L); lua_next(L, table); lua_settop(L, key)) {
    pair found;
    if (!gather_value(job, key, &found.key)) return false;
    if (agent && is_left_out(job, agent, found.key, key + 1)) continue;
    if (!gather_value(job, key + 1, &found.value)) return false;
    allocated(job, GP_PUSH(job->world->memory, graph->pairs, found));
  }
  entry *own = &graph->entries.items[index];
  own->metatable = metatable;
  own->first_pair = first;
  own->pair_count = graph->pairs.count - first;
  lua_settop(L, top);
  return true;
}

static bool has_contents(const entry *item) {
  return item->kind == GPL_TABLE_ENTRY || item->kind == GPL_AGENT_ENTRY;
}

int gpl_push_transient_keys(lua_State *L) {
  for (size_t i = 0; i < GP_COUNT(transient_keys); i++) lua_pushstring(L, transient_keys[i]);
  return lua_gettop(L) + 1 - (int)GP_COUNT(transient_keys);
}

bool gpl_gather_values(lua_State *L, gpl_world *world, gpl_save_arguments arguments) {
  gpl_free_values(world);
  gpl_graph *graph = world->graph = gp_alloc(world->memory, 1, sizeof *world->graph);
  const gatherer job = {L, world, graph, arguments};
  size_t guess = 64 + 5 * (size_t)gp_world_count(world->core);
  allocated(&job, graph && GP_RESERVE(world->memory, graph->pairs, 4 * guess));
  make_room(&job, guess);
  gather_value(&job, arguments.root, &(value){0});
  for (int i = 0; i < (int)GP_COUNT(transient_keys); i++)
    gather_value(&job, arguments.keys + i, &(value){0});
  for (uint32_t i = 0; i < graph->entries.count; i++)
    if (has_contents(&graph->entries.items[i]) && !gather_contents(&job, i)) return false;
  allocated(&job, GP_RESERVE(world->memory, graph->numbered, graph->entries.count));
  return true;
}

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

// Tables that have no number yet compare as equal, and come after those that have one.
GP_INLINE int compare_entries(const entry *a, const entry *b) {
  if (a->kind != b->kind) return COMPARE(a->kind, b->kind);
  if (a->rank != b->rank) return COMPARE(a->rank, b->rank);
  if (!a->text) return COMPARE(a->number - 1, b->number - 1);
  int order = memcmp(a->text, b->text, GP_MIN(a->length, b->length));
  return order ? order : COMPARE(a->length, b->length);
}

// The keys 1, 2, 3 and so on come first.
GP_INLINE int compare_keys(const value *a, const value *b) {
  if (a->tag != b->tag)
    return a->tag == GPL_INTEGER ? -1 : b->tag == GPL_INTEGER ? 1 : COMPARE(a->tag, b->tag);
  if (a->tag == GPL_FIRST_ENTRY) return compare_entries(a->entry, b->entry);
  if (a->tag == GPL_REAL) return COMPARE(a->real, b->real);
  return COMPARE((uint64_t)a->integer - 1, (uint64_t)b->integer - 1);
}

static int compare_pairs(const void *a, const void *b) {
  return compare_keys(&((const pair *)a)->key, &((const pair *)b)->key);
}

// Most tables are small, where qsort's calls would cost more than the rest of the save.
static void sort_pairs(pair *pairs, uint32_t count) {
  enum { FEW = 32 };
  if (count > FEW) qsort(pairs, count, sizeof *pairs, compare_pairs);
  for (uint32_t i = 1; count <= FEW && i < count; i++) {
    pair moved = pairs[i];
    uint32_t at = i;
    for (; at > 0 && compare_keys(&pairs[at - 1].key, &moved.key) > 0; at--)
      pairs[at] = pairs[at - 1];
    pairs[at] = moved;
  }
}

static void resolve(const gpl_graph *graph, value *item) {
  if (item->tag == GPL_FIRST_ENTRY) item->entry = &graph->entries.items[item->index];
}

static void give_number(gpl_graph *graph, value item) {
  if (item.tag != GPL_FIRST_ENTRY || item.entry->number) return;
  graph->numbered.items[graph->numbered.count++] = item.entry;
  item.entry->number = graph->numbered.count;
}

static void number_entries(gpl_graph *graph) {
  give_number(graph, (value){GPL_FIRST_ENTRY, .entry = graph->entries.items});
  for (uint32_t n = 0; n < graph->numbered.count; n++) {
    entry *item = graph->numbered.items[n];
    pair *pairs = graph->pairs.items + item->first_pair;
    resolve(graph, &item->metatable);
    give_number(graph, item->metatable);
    for (uint32_t i = 0; i < item->pair_count; i++) resolve(graph, &pairs[i].key);
    sort_pairs(pairs, item->pair_count);
    for (uint32_t i = 0; i < item->pair_count; i++) {
      resolve(graph, &pairs[i].value);
      give_number(graph, pairs[i].key);
      give_number(graph, pairs[i].value);
      item->array_count +=
          pairs[i].key.tag == GPL_INTEGER && pairs[i].key.integer == (int64_t)i + 1;
    }
  }
}

static void write_entry(gp_stream *stream, const entry *item) {
  gp_stream_number(stream, item->kind, GPL_TABLE_ENTRY);
  if (item->text)
    gp_stream_put(stream, (const uint8_t *)item->text,
                  gp_stream_number(stream, item->length, INT32_MAX));
  if (item->kind == GPL_AGENT_ENTRY) {
    gpl_agent *agent = (void *)item->who.address;
    gp_stream_record(stream, gpl_agent_layout, agent);
    if (gp_stream_flag(stream, !gpl_living(agent)))
      gp_stream_record(stream, gp_settings_layout, &agent->settings);
  }
  const gpl_handle *handle = item->who.address;
  if (item->kind == GPL_LAYER_ENTRY) gp_stream_layer(stream, &handle->grid->map.grid, handle->body);
  if (item->kind == GPL_PROFILE_ENTRY) {
    gp_rules rules = gp_rules_of(&((const gp_profile *)handle->body)->mover);
    gp_stream_rules(stream, &handle->grid->map.grid, &rules);
  }
  if (!has_contents(item)) return;
  gp_stream_number(stream, item->array_count, UINT32_MAX);
  gp_stream_number(stream, item->pair_count - item->array_count, UINT32_MAX);
}

GP_INLINE void write_value(gp_stream *stream, value item) {
  uint64_t tag = item.tag + (item.tag == GPL_FIRST_ENTRY ? (uint64_t)item.entry->number - 1 : 0);
  gp_stream_number(stream, tag, UINT64_MAX);
  if (item.tag == GPL_INTEGER) gp_stream_signed(stream, (uint64_t)item.integer);
  if (item.tag == GPL_REAL) gp_stream_any_real(stream, item.real);
}

void gpl_write_values(gp_stream *stream, gpl_world *world) {
  gpl_graph *graph = world->graph;
  number_entries(graph);
  uint32_t agents = 0;
  for (uint32_t i = 0; i < graph->entries.count; i++)
    agents += graph->entries.items[i].kind == GPL_AGENT_ENTRY;
  const uint64_t counts[] = {world->spawn_count, world->outcome_count, agents,
                             graph->numbered.count};
  for (size_t i = 0; i < GP_COUNT(counts); i++) gp_stream_number(stream, counts[i], UINT64_MAX);
  for (uint32_t n = 0; n < graph->numbered.count; n++)
    write_entry(stream, graph->numbered.items[n]);
  for (uint32_t n = 0; n < graph->numbered.count; n++) {
    const entry *item = graph->numbered.items[n];
    const pair *pairs = graph->pairs.items + item->first_pair;
    if (item->kind == GPL_TABLE_ENTRY) write_value(stream, item->metatable);
    for (uint32_t i = 0; i < item->pair_count; i++) {
      if (i >= item->array_count) write_value(stream, pairs[i].key);
      write_value(stream, pairs[i].value);
    }
  }
}
