#include "binding/object.h"

#include <stdlib.h>
#include <string.h>

const char *const gpl_type_names[GPL_TYPE_COUNT] = {"grid",  "profile", "path", "field",
                                                    "world", "agent",   "layer"};

static void *allocate(void *context, size_t size) {
  void *block = calloc(1, size);
  if (block) ((gpl_state *)context)->bytes += size;
  return block;
}

static void release(void *context, void *block, size_t size) {
  ((gpl_state *)context)->bytes -= size;
  free(block);
}

gp_memory gpl_memory(lua_State *L) { return (gp_memory){allocate, release, gpl_state_of(L), 0}; }

// A full collection takes time in proportion to Lua's heap, so the threshold includes that heap's
// size.
void gpl_mind_memory(lua_State *L) {
  enum { SLACK = 32 << 20 };
  gpl_state *state = gpl_state_of(L);
  state->collect_at = GP_MIN(state->collect_at, 2 * state->bytes);
  if (state->bytes < state->collect_at + SLACK || lua_gc(L, LUA_GCISRUNNING, 0) != 1) return;
  if (state->bytes < state->collect_at + SLACK + (size_t)lua_gc(L, LUA_GCCOUNT, 0) * 1024) return;
  lua_gc(L, LUA_GCCOLLECT, 0);
  state->collect_at = 2 * state->bytes;
}

void *gpl_new(lua_State *L, gpl_type type, size_t size, int parent) {
  void *object = memset(lua_newuserdata(L, size), 0, size);
  gpl_set_type(L, type);
  lua_createtable(L, 1, 0);
  lua_pushvalue(L, parent ? parent : -2);
  lua_rawseti(L, -2, 1);
  lua_setuservalue(L, -2);
  return object;
}

void gpl_push_grid_of(lua_State *L, int index) {
  lua_getuservalue(L, index);
  (void)lua_rawgeti(L, -1, 1);
  lua_remove(L, -2);
}

int gpl_get_own(lua_State *L, int index, const char *name) {
  lua_getuservalue(L, index);
  int type = lua_getfield(L, -1, name);
  lua_remove(L, -2);
  return type;
}

void gpl_set_own(lua_State *L, int index, const char *name) {
  lua_getuservalue(L, index);
  lua_insert(L, -2);
  lua_setfield(L, -2, name);
  lua_pop(L, 1);
}

bool gpl_make_room(lua_State *L, gpl_room *room, size_t size) {
  if (room->block && room->size >= size) return true;
  if (room->block) lua_pop(L, 1);
  const gpl_state *state = gpl_state_of(L);
  uint64_t uses = state->uses;
  *room = (gpl_room){lua_newuserdata(L, size), size};
  return state->uses == uses;
}
