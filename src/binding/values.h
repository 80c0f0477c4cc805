// Lua's values in a save. All strings, tables and objects are listed first, and then what each
// table holds. So nothing nests, and sharing and cycles need no special care.
#ifndef GPL_VALUES_H
#define GPL_VALUES_H

#include "base/layout.h"
#include "binding/world.h"

// A tag above these stands for an entry of the list.
typedef enum gpl_tag {
  GPL_NIL,
  GPL_FALSE,
  GPL_TRUE,
  GPL_INTEGER,
  GPL_REAL,
  GPL_FIRST_ENTRY
} gpl_tag;

typedef enum gpl_entry_kind {
  GPL_STRING_ENTRY,
  GPL_KNOWN_ENTRY,
  GPL_AGENT_ENTRY,
  GPL_WORLD_ENTRY,
  GPL_GRID_ENTRY,
  GPL_PROFILE_ENTRY,
  GPL_LAYER_ENTRY,
  GPL_TABLE_ENTRY
} gpl_entry_kind;

extern const gp_member gpl_agent_layout[];

// Stack indices.
typedef struct gpl_save_arguments {
  int world;
  int root;  // the table to save
  int names; // of the known values, by value
  int list;  // an empty table, for scratch
  int keys;  // what gpl_push_passing_keys gave
} gpl_save_arguments;

int gpl_push_passing_keys(lua_State *L);

// Gathers all that the root leads to. If it meets something that can't be saved, it pushes that,
// and whether the fault is its metatable's, and gives false. Neither of these two lets Lua collect.
bool gpl_gather_values(lua_State *L, gpl_world *world, gpl_save_arguments arguments);
void gpl_write_values(gp_stream *stream, gpl_world *world);

void gpl_free_values(gpl_world *world);

// What has been read for the agents' userdata and the world's, and waits to be stored there.
typedef struct gpl_drafts {
  uint64_t spawn_count;
  uint32_t outcome_count, count;
  gpl_agent agents[];
} gpl_drafts;

// Pushes the root, a list of the agents, a list of the own table that each is to have, and their
// drafts. It changes no agent.
void gpl_read_values(lua_State *L, gp_stream *stream, int world_index, int known_index);

#endif
