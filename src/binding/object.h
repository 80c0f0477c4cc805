// The module's state in one Lua state, and the userdata that it hands out.
#pragma once

#include "base/memory.h"
#include "binding/compat.h"

typedef enum gpl_type {
  GPL_GRID,
  GPL_PROFILE,
  GPL_PATH,
  GPL_FIELD,
  GPL_WORLD,
  GPL_AGENT,
  GPL_LAYER,
  GPL_TYPE_COUNT
} gpl_type;

extern const char *const gpl_type_names[GPL_TYPE_COUNT];

enum { GPL_FOLDER_SIZE = 512 };

// Every function of the module has this as its first upvalue, then each type's metatable.
typedef struct gpl_state {
  const void *metatables[GPL_TYPE_COUNT];
  size_t bytes;      // held by the core, where the collector cannot see them
  size_t collect_at; // twice `bytes` as of the last forced collection, or less
  uint64_t uses;     // counts calls into the core, so that a finaliser's can be detected
  char library_folder[GPL_FOLDER_SIZE];
} gpl_state;

enum { GPL_UPVALUES = 1 + GPL_TYPE_COUNT };

static inline gpl_state *gpl_state_of(lua_State *L) {
  return lua_touserdata(L, lua_upvalueindex(1));
}

// An allocator for the core whose bytes count toward the next collection.
gp_memory gpl_memory(lua_State *L);

// Collects if the core's memory has grown enough. Call it before making a large object.
void gpl_mind_memory(lua_State *L);

// Gives the userdata on top of the stack its type.
static inline void gpl_set_type(lua_State *L, gpl_type type) {
  lua_pushvalue(L, lua_upvalueindex(2 + (int)type));
  lua_setmetatable(L, -2);
}

// Pushes a zeroed, and so closed, object. Its user value, called its own table, holds the value at
// index `parent` (0 for the object itself) in its first slot.
void *gpl_new(lua_State *L, gpl_type type, size_t size, int parent);

// The object at an index, or NULL if the value is anything else.
GP_INLINE void *gpl_test(lua_State *L, int index, gpl_type type) {
  void *object = lua_touserdata(L, index);
  if (!object || !lua_getmetatable(L, index)) return NULL;
  const void *metatable = lua_topointer(L, -1);
  lua_pop(L, 1);
  return metatable == gpl_state_of(L)->metatables[type] ? object : NULL;
}

// Pushes a field of an object's own table, and returns its type.
int gpl_get_own(lua_State *L, int index, const char *name);

// Pushes the grid that a world or a field belongs to.
void gpl_push_grid_of(lua_State *L, int index);

// Sets a field of an object's own table to the value on top of the stack, and pops that.
void gpl_set_own(lua_State *L, int index, const char *name);

// A userdata to copy the core's scratch into. Allocating it may run a finaliser that uses or
// closes the same grid, so ask in a loop: `do query(); while (!gpl_make_room(...))`.
typedef struct gpl_room {
  void *block;
  size_t size;
} gpl_room;

bool gpl_make_room(lua_State *L, gpl_room *room, size_t size);
