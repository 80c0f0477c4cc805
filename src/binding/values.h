// Lua's values in a save. All strings, tables and objects are listed first, and then what each
// table holds. So nothing nests, and sharing and cycles need no special care.
#pragma once

#include "base/layout.h"
#include "binding/world.h"

// The tag GPL_FIRST_ENTRY + i refers to entry i of the list, counting from 0.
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
  int names; // of the known values, by value; false for a metatable that is left out
  int list;  // an empty table, for scratch
  int saved; // the world's table of that name
  int keys;  // what gpl_push_transient_keys gave
} gpl_save_arguments;

// Pushes the keys of an agent's table that a save may leave out, and returns the first one's index.
// It is separate from gathering because pushing a string can run the collector.
int gpl_push_transient_keys(lua_State *L);

// Gathers every value that is reachable from the root. If one can't be saved, it pushes that value
// and whether its metatable is the cause, and returns false. The graph points into Lua's objects,
// so the collector must not run until gpl_write_values is done. Neither function triggers it.
bool gpl_gather_values(lua_State *L, gpl_world *world, gpl_save_arguments arguments);
void gpl_write_values(gp_stream *stream, gpl_world *world);

void gpl_free_values(gpl_world *world);

// The saved contents of the agents' userdata and the world's, held until the restore is committed.
typedef struct gpl_drafts {
  uint64_t spawn_count;
  uint32_t outcome_count, count;
  gpl_agent agents[];
} gpl_drafts;

// Pushes the root, a list of the agents, a list of the own table that each is to have, and their
// drafts. It changes no agent.
void gpl_read_values(lua_State *L, gp_stream *stream, int world_index, int known_index);
