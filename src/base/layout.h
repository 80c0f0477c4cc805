// Lists a struct's plain fields, so that one table serves to hash it and to compare it without
// reading its padding.
#ifndef GP_LAYOUT_H
#define GP_LAYOUT_H

#include "base/compiler.h"

// A number of 1, 2, 4 or 8 bytes. A layout is an array of these that ends with a size of 0.
typedef struct gp_member {
  uint16_t offset, size;
} gp_member;

#define GP_MEMBER(type, name)                                                                      \
  { offsetof(type, name), sizeof(((type *)0)->name) }

// A NULL layout has no fields.
uint64_t gp_layout_hash(uint64_t hash, const gp_member *layout, const void *record);
bool gp_layout_equal(const gp_member *layout, const void *a, const void *b);

uint64_t gp_hash_number(uint64_t hash, double value);

#endif
