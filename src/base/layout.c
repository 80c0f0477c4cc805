#include "base/layout.h"

uint64_t gp_member_bits(const void *record, const gp_member *member) {
  const char *field = (const char *)record + member->offset;
  uint16_t two;
  uint32_t four;
  uint64_t eight;
  switch (member->size) {
  case 1: return *(const uint8_t *)field;
  case 2: memcpy(&two, field, sizeof two); return two;
  case 4: memcpy(&four, field, sizeof four); return four;
  default: memcpy(&eight, field, sizeof eight); return eight;
  }
}

GP_INLINE void store_bits(char *field, size_t size, uint64_t bits) {
  switch (size) {
  case 1: *(uint8_t *)field = (uint8_t)bits; break;
  case 2: memcpy(field, &(uint16_t){(uint16_t)bits}, 2); break;
  case 4: memcpy(field, &(uint32_t){(uint32_t)bits}, 4); break;
  default: memcpy(field, &bits, 8);
  }
}

GP_INLINE void stream_whole(gp_stream *stream, const gp_member *member, void *record) {
  uint64_t widest = UINT64_MAX >> (64 - 8 * member->size);
  uint64_t value = gp_stream_number(stream, gp_member_bits(record, member), widest);
  double size = (double)(int64_t)GP_MIN(value, INT64_MAX);
  if (gp_stream_check(stream, size >= member->low && size <= member->high) && stream->reads)
    store_bits((char *)record + member->offset, member->size, value);
}

GP_INLINE void stream_real(gp_stream *stream, const gp_member *member, void *field) {
  bool is_float = member->size == sizeof(float);
  double value = is_float ? *(float *)field : *(double *)field;
  value = gp_stream_real(stream, value, member->low, member->high);
  if (!stream->reads || stream->problem) return;
  if (is_float) *(float *)field = (float)value;
  else *(double *)field = value;
}

void gp_stream_record(gp_stream *stream, const gp_member *layout, void *record) {
  for (; layout && layout->size; layout++) {
    if (layout->is_real) stream_real(stream, layout, (char *)record + layout->offset);
    else stream_whole(stream, layout, record);
  }
}

bool gp_layout_equal(const gp_member *layout, const void *a, const void *b) {
  for (; layout && layout->size; layout++)
    if (gp_member_bits(a, layout) != gp_member_bits(b, layout)) return false;
  return true;
}
