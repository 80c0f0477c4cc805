// What is read differently in a save of format 1. lua/gridpath/format1.lua has the rest.
#pragma once

#include "binding/values.h"

void gpl_read_agent_of_format_1(gp_stream *stream, gpl_agent *draft);

// What the core needs of the values. A userdata left on the stack owns the memory.
const gp_format_1 *gpl_push_format_1(lua_State *L, const gpl_drafts *drafts, uint32_t team_count);
