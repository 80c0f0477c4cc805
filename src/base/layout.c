#include "base/layout.h"

#include <string.h>

#include "base/random.h"

static uint64_t bits_of(const void *record, gp_member member) {
  union {
    uint8_t one;
    uint16_t two;
    uint32_t four;
    uint64_t eight;
  } value;
  memcpy(&value, (const char *)record + member.offset, member.size);
  switch (member.size) {
  case 1: return value.one;
  case 2: return value.two;
  case 4: return value.four;
  default: return value.eight;
  }
}

uint64_t gp_layout_hash(uint64_t hash, const gp_member *layout, const void *record) {
  for (; layout && layout->size; layout++) hash = gp_hash(hash, bits_of(record, *layout));
  return hash;
}

bool gp_layout_equal(const gp_member *layout, const void *a, const void *b) {
  for (; layout && layout->size; layout++)
    if (bits_of(a, *layout) != bits_of(b, *layout)) return false;
  return true;
}

uint64_t gp_hash_number(uint64_t hash, double value) {
  return gp_hash(hash, bits_of(&value, (gp_member){0, sizeof value}));
}
