// Checked numbers, choices, points and tables of options.
#pragma once

#include <float.h>

#include "binding/errors.h"

#define GPL_ANY DBL_MAX

// Whole numbers are clamped to this magnitude, which is far outside any grid.
#define GPL_FAR 1e15

// A cell in the user's coordinates.
typedef struct gpl_place {
  int64_t x, y;
} gpl_place;

double gpl_number(lua_State *L, int index, const char *name, double low, double high);
int64_t gpl_integer(lua_State *L, int index, const char *name, double low, double high);
bool gpl_boolean(lua_State *L, int index, const char *name);
int gpl_choice(lua_State *L, int index, const char *name, const char *const *choices);

// The slow path of gpl_coordinate: it clamps a huge whole number, and raises for anything else.
int64_t gpl_odd_coordinate(lua_State *L, int index, const char *name);

GP_INLINE int64_t gpl_coordinate(lua_State *L, int index, const char *name) {
  double value = lua_type(L, index) == LUA_TNUMBER ? lua_tonumber(L, index) : 0.5;
  if (fabs(value) <= GPL_FAR && (double)(int64_t)value == value) return (int64_t)value;
  return gpl_odd_coordinate(L, index, name);
}

typedef struct gpl_pair_names {
  char x[48], y[48];
} gpl_pair_names;

// Pushes the two parts of { x = 3, y = 4 } or { 3, 4 }, and returns what messages call them.
gpl_pair_names gpl_push_pair(lua_State *L, int index, const char *name);
gpl_place gpl_point(lua_State *L, int index, const char *name);

// Whether a table of options was given. Raises for a key that is not in the NULL-terminated
// `names`.
bool gpl_options(lua_State *L, int index, const char *const *names);

// Pushes an option and returns true, or returns false if it or the whole table is absent.
bool gpl_option(lua_State *L, int index, const char *name);

double gpl_number_option(lua_State *L, int index, const char *name, double absent, double low,
                         double high);
int64_t gpl_integer_option(lua_State *L, int index, const char *name, int64_t absent, double low,
                           double high);
bool gpl_boolean_option(lua_State *L, int index, const char *name, bool absent);
int gpl_choice_option(lua_State *L, int index, const char *name, int absent,
                      const char *const *choices);

// Any whole number, as 64 bits.
uint64_t gpl_seed_option(lua_State *L, int index);

// Pushes a number, as an integer where it is whole.
void gpl_push_number(lua_State *L, double value);

extern const luaL_Reg gpl_argument_functions[];
