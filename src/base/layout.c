#include "base/layout.h"

GP_INLINE uint64_t bits_of(const void *record, const gp_member *member) {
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

GP_INLINE double real_of(const void *record, const gp_member *member) {
  const void *field = (const char *)record + member->offset;
  return member->size == sizeof(float) ? *(const float *)field : *(const double *)field;
}

GP_INLINE bool is_in_range(const gp_member *member, double value) {
  return (value >= member->low) & (value <= member->high);
}

// Converts for a range check. Clamping to int64_t is precise enough for that, and a signed
// conversion is faster than an unsigned one.
GP_INLINE double size_of(uint64_t value) { return (double)(int64_t)GP_MIN(value, INT64_MAX); }

GP_INLINE void stream_member(gp_stream *stream, const gp_member *member, void *record) {
  char *field = (char *)record + member->offset;
  if (member->is_real) {
    double real = gp_stream_real(stream, real_of(record, member), member->low, member->high);
    if (!stream->reads || stream->problem) return;
    if (member->size == sizeof(float)) *(float *)(void *)field = (float)real;
    else *(double *)(void *)field = real;
    return;
  }
  uint64_t widest = UINT64_MAX >> (64 - 8 * member->size);
  uint64_t whole = gp_stream_number(stream, bits_of(record, member), widest);
  bool suits = !member->role || !whole || stream->suits_role(stream->context, member->role, whole);
  if (gp_stream_check(stream, suits && is_in_range(member, size_of(whole))) && stream->reads)
    store_bits(field, member->size, whole);
}

// Most fields are 0, which is encoded as one zero byte for integers and reals alike, so reading and
// writing both have a fast path for it.
static void read_record(gp_stream *stream, const gp_member *member, void *record) {
  const uint8_t *next = stream->next, *end = stream->end;
  for (; member->size; member++) {
    if (next < end && *next == 0 && member->low <= 0) {
      store_bits((char *)record + member->offset, member->size, 0);
      next++;
      continue;
    }
    stream->next = next;
    stream_member(stream, member, record);
    next = stream->next;
  }
  stream->next = next;
}

static void write_record(gp_stream *stream, const gp_member *member, void *record) {
  size_t used = stream->used;
  for (; member->size; member++) {
    if (used + 1 < GP_CHUNK_BYTES && !bits_of(record, member) && member->low <= 0) {
      stream->chunk[used++] = 0;
      continue;
    }
    stream->used = used;
    stream_member(stream, member, record);
    used = stream->used;
  }
  stream->used = used;
}

void gp_stream_record(gp_stream *stream, const gp_member *layout, void *record) {
  if (layout && stream->reads) read_record(stream, layout, record);
  else if (layout) write_record(stream, layout, record);
}

bool gp_layout_equal(const gp_member *layout, const void *a, const void *b) {
  for (; layout && layout->size; layout++)
    if (bits_of(a, layout) != bits_of(b, layout)) return false;
  return true;
}
