// Lists a struct's plain fields with the values that they may have, so that one table serves to
// save, check, hash and compare it without reading its padding.
#pragma once

#include "base/stream.h"

// A number of 1, 2, 4 or 8 bytes. A layout is an array of up to 64, and then one with a size of 0.
// A save knows a member by its place, so a layout that lasts only ever grows at its end.
typedef struct gp_member {
  uint16_t offset;
  uint8_t size;
  bool is_real;
  uint8_t role;     // what it refers to, for the stream to check; 0 for nothing
  bool is_optional; // a save may lack it, and one of format 1 always does
  double low, high;
  double fallback;           // its value where a save leaves it out
  const char *name, *record; // the field's and its type's
} gp_member;

#define GP_FIELD(type, name) (((type *)0)->name)
#define GP_IS_REAL(field) _Generic(field, float : true, double : true, default : false)

#define GP_PLACE_OF(type, name)                                                                    \
  offsetof(type, name), sizeof GP_FIELD(type, name), GP_IS_REAL(GP_FIELD(type, name))
#define GP_DESCRIBED(type, name, role, low, high)                                                  \
  { GP_PLACE_OF(type, name), role, false, low, high, 0, #name, #type }
#define GP_RANGED(type, name, low, high) GP_DESCRIBED(type, name, 0, low, high)

// A field with a default, which may lie outside the range and must never change.
#define GP_OPTIONAL(type, name, low, high, fallback)                                               \
  { GP_PLACE_OF(type, name), 0, true, low, high, fallback, #name, #type }

// Any boolean or unsigned number, or a real of moderate size.
#define GP_MEMBER(type, name)                                                                      \
  GP_RANGED(type, name, -1e15,                                                                     \
            _Generic(GP_FIELD(type, name), bool : 1, uint64_t : 1e20, default : 1e15))

#define GP_PAIR(type, name, low, high)                                                             \
  GP_RANGED(type, name.x, low, high), GP_RANGED(type, name.y, low, high)

double gp_member_get(const gp_member *member, const void *record);
void gp_member_set(const gp_member *member, void *record, double value);

// A bit for each member that differs from its fallback, and then those members. A NULL layout has
// none. A value that is out of range is not stored.
void gp_stream_record(gp_stream *stream, const gp_member *layout, void *record);
bool gp_layout_equal(const gp_member *layout, const void *a, const void *b);
