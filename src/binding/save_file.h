// The frame of a save: its header, its three sections, and the first of those, the grid's setup.
// docs/saving.md describes it.
#pragma once

#include "base/stream.h"
#include "binding/grid.h"

typedef enum gpl_section { GPL_SETUP, GPL_CORE, GPL_VALUES, GPL_SECTION_COUNT } gpl_section;

// Begin the file, write and end each section in order, then end the file.
void gpl_begin_file(gp_stream *stream);
void gpl_end_section(gp_stream *stream, gpl_section section);
void gpl_end_file(gp_stream *stream);

// Raises an error that says why, unless the value at an index is a whole save that can be read.
void gpl_check_file(lua_State *L, int index);

// These two are for a string that has passed that check.
void gpl_open_section(lua_State *L, int index, gpl_section section, gp_stream *stream);
bool gpl_has_working_state(lua_State *L, int index);

// Raises the error for a reader's problem, if it has one.
void gpl_check_stream(lua_State *L, const gp_stream *stream);

// The grid's `terrains` table lies at `names`. It allocates nothing in Lua.
void gpl_write_setup(lua_State *L, gp_stream *stream, const gpl_grid *grid, int names,
                     bool is_free);

extern const luaL_Reg gpl_save_file_functions[];
