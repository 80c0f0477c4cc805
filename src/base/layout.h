// Lists a struct's plain fields with the values that they may have, so that one table serves to
// save, check, hash and compare it without reading its padding.
#ifndef GP_LAYOUT_H
#define GP_LAYOUT_H

#include "base/stream.h"

// A number of 1, 2, 4 or 8 bytes. A layout is an array of these that ends with a size of 0.
typedef struct gp_member {
  uint16_t offset;
  uint8_t size;
  bool is_real;
  uint8_t role; // what it refers to, for the stream to check; 0 for nothing
  double low, high;
} gp_member;

#define GP_FIELD(type, name) (((type *)0)->name)
#define GP_IS_REAL(field) _Generic(field, float : true, double : true, default : false)

#define GP_DESCRIBED(type, name, role, low, high)                                                  \
  {                                                                                                \
    offsetof(type, name), sizeof GP_FIELD(type, name), GP_IS_REAL(GP_FIELD(type, name)), role,     \
        low, high                                                                                  \
  }
#define GP_RANGED(type, name, low, high) GP_DESCRIBED(type, name, 0, low, high)

// Any boolean or unsigned number, or a real of moderate size.
#define GP_MEMBER(type, name)                                                                      \
  GP_RANGED(type, name, -1e15,                                                                     \
            _Generic(GP_FIELD(type, name), bool : 1, uint64_t : 1e20, default : 1e15))

#define GP_PAIR(type, name, low, high)                                                             \
  GP_RANGED(type, name.x, low, high), GP_RANGED(type, name.y, low, high)

// A NULL layout has no fields. A value that is out of range is not stored.
void gp_stream_record(gp_stream *stream, const gp_member *layout, void *record);
bool gp_layout_equal(const gp_member *layout, const void *a, const void *b);

#endif
