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

double gp_member_get(const gp_member *member, const void *record) {
  return member->is_real ? real_of(record, member) : size_of(bits_of(record, member));
}

void gp_member_set(const gp_member *member, void *record, double value) {
  void *field = (char *)record + member->offset;
  if (!member->is_real) store_bits(field, member->size, (uint64_t)(int64_t)value);
  else if (member->size == sizeof(float)) *(float *)field = (float)value;
  else *(double *)field = value;
}

GP_INLINE void stream_member(gp_stream *stream, const gp_member *member, void *record) {
  char *field = (char *)record + member->offset;
  if (member->is_real) {
    double real = gp_stream_real(stream, real_of(record, member), member->low, member->high);
    if (stream->reads && !stream->problem) gp_member_set(member, record, real);
    return;
  }
  uint64_t widest = UINT64_MAX >> (64 - 8 * member->size);
  uint64_t whole = gp_stream_number(stream, bits_of(record, member), widest);
  bool suits = !member->role || !whole || stream->suits_role(stream->context, member->role, whole);
  if (gp_stream_check(stream, suits && is_in_range(member, size_of(whole))) && stream->reads)
    store_bits(field, member->size, whole);
}

GP_INLINE bool may_be_left_out(const gp_member *member) {
  return member->is_optional | (member->low <= 0);
}

// Where the range has negative numbers, -0 is not 0.
GP_INLINE bool is_fallback(const gp_member *member, const void *record) {
  if (!bits_of(record, member)) return member->fallback == 0;
  if (!member->is_optional && !member->is_real) return false;
  double value = gp_member_get(member, record);
  return value == member->fallback && (value != 0 || member->low >= 0);
}

// Format 1 has every member that is not optional, and no bits to say so.
static uint64_t members_of_format_1(gp_stream *stream, const gp_member *layout, uint64_t needed) {
  uint64_t all = 0;
  for (; layout && layout->size && !layout->is_optional; layout++) all = 2 * all + 1;
  gp_stream_check(stream, !(needed & ~all));
  return all;
}

void gp_stream_record(gp_stream *stream, const gp_member *layout, void *record) {
  uint64_t present = 0, bit = 1;
  for (const gp_member *member = layout; !stream->reads && member && member->size;
       member++, bit *= 2)
    present |= is_fallback(member, record) && may_be_left_out(member) ? 0 : bit;
  present = stream->is_format_1 ? members_of_format_1(stream, layout, present)
                                : gp_stream_number(stream, present, UINT64_MAX);
  if (!stream->reads) {
    GP_EACH_BIT(index, layout ? present : 0) stream_member(stream, &layout[index], record);
    return;
  }
  for (; layout && layout->size; layout++, present /= 2) {
    if (present & 1) stream_member(stream, layout, record);
    else if (layout->is_optional) gp_member_set(layout, record, layout->fallback);
    else if (gp_stream_check(stream, may_be_left_out(layout)))
      store_bits((char *)record + layout->offset, layout->size, 0);
  }
  if (present) gp_stream_fail(stream, GP_NEWER_FIELD);
}

bool gp_layout_equal(const gp_member *layout, const void *a, const void *b) {
  for (; layout && layout->size; layout++)
    if (bits_of(a, layout) != bits_of(b, layout)) return false;
  return true;
}
