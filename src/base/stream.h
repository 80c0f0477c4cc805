// Numbers as bytes that are the same on every platform. A stream writes, hashes or reads through
// the same calls: each takes the value to write, and returns that or the value that it has read.
// After a problem it reads only zeros, so a caller checks once, before it uses what it got.
#pragma once

#include <string.h>

#include "base/memory.h"

typedef GP_LIST(uint8_t) gp_bytes;

typedef enum gp_problem {
  GP_NO_PROBLEM,
  GP_BAD_VALUE,
  GP_NEWER_FIELD,
  GP_TOO_LITTLE_MEMORY
} gp_problem;

enum { GP_CHUNK_BYTES = 2048, GP_LONGEST_NUMBER = 10 };

typedef struct gp_stream {
  bool reads, is_format_1;
  gp_problem problem;
  const uint8_t *next, *end; // of what is being read
  gp_memory *memory;
  gp_bytes *written; // NULL if it only hashes
  uint64_t hash;
  // Checks what a field of a record refers to. It is not asked about 0.
  bool (*suits_role)(const void *context, uint8_t role, uint64_t value);
  const void *context;
  size_t used; // of the chunk
  uint8_t chunk[GP_CHUNK_BYTES + GP_LONGEST_NUMBER];
} gp_stream;

void gp_stream_begin_reading(gp_stream *stream, const uint8_t *bytes, size_t count);
void gp_stream_begin_writing(gp_stream *stream, gp_memory *memory, gp_bytes *written);
void gp_stream_begin_hashing(gp_stream *stream);

// Call before using `written` or `hash`.
void gp_stream_flush(gp_stream *stream);

static inline bool gp_stream_hashes(const gp_stream *stream) {
  return !stream->reads && !stream->written;
}

void gp_stream_fail(gp_stream *stream, gp_problem problem);

// These two record a failure, and return whether the stream is still free of problems. Writing
// makes the same checks as reading, so that no save is made that could not be loaded.
GP_INLINE bool gp_stream_check(gp_stream *stream, bool is_valid) {
  if (!is_valid) gp_stream_fail(stream, GP_BAD_VALUE);
  return !stream->problem;
}

static inline bool gp_stream_allocated(gp_stream *stream, bool worked) {
  if (!worked) gp_stream_fail(stream, GP_TOO_LITTLE_MEMORY);
  return !stream->problem;
}

uint64_t gp_stream_read_long(gp_stream *stream);

// LEB128.
GP_INLINE uint64_t gp_stream_number(gp_stream *stream, uint64_t value, uint64_t most) {
  if (stream->reads) {
    bool is_short = stream->next < stream->end && *stream->next < 0x80;
    value = is_short ? *stream->next++ : gp_stream_read_long(stream);
    return gp_stream_check(stream, value <= most) ? value : 0;
  }
  uint8_t *byte = stream->chunk + stream->used;
  uint64_t rest = value;
  for (; rest >= 0x80; rest >>= 7) *byte++ = (uint8_t)(rest | 0x80);
  *byte++ = (uint8_t)rest;
  stream->used = (size_t)(byte - stream->chunk);
  if (stream->used >= GP_CHUNK_BYTES) gp_stream_flush(stream);
  gp_stream_check(stream, value <= most);
  return value;
}

static inline uint32_t gp_stream_u32(gp_stream *stream, uint32_t value, uint32_t most) {
  return (uint32_t)gp_stream_number(stream, value, most);
}

static inline bool gp_stream_flag(gp_stream *stream, bool value) {
  return gp_stream_number(stream, value, 1);
}

// A two's complement number that is short when it is near 0 on either side (zigzag coding).
GP_INLINE uint64_t gp_stream_signed(gp_stream *stream, uint64_t value) {
  uint64_t folded = gp_stream_number(stream, value << 1 ^ (0 - (value >> 63)), UINT64_MAX);
  return folded >> 1 ^ (0 - (folded & 1));
}

// The length of a list whose items take at least one byte each. A reader rejects a count above the
// bytes that remain, which bounds what it allocates.
static inline uint32_t gp_stream_count(gp_stream *stream, uint32_t count, uint32_t most) {
  if (stream->reads) most = (uint32_t)GP_MIN(most, (size_t)(stream->end - stream->next));
  return gp_stream_u32(stream, count, most);
}

// A double with no range check, encoded as a byte count and its big-endian bytes without trailing
// zeros.
double gp_stream_any_real(gp_stream *stream, double value);

// A double within a range. If the range has no negative numbers, -0 becomes +0, since dividing by
// -0 would give a negative result.
GP_INLINE double gp_stream_real(gp_stream *stream, double value, double low, double high) {
  double zero = low < 0 ? -0.0 : 0.0;
  double passed = gp_stream_any_real(stream, value + zero) + zero;
  if (stream->reads) value = passed;
  return gp_stream_check(stream, value >= low && value <= high) || !stream->reads ? value : 0;
}

// Raw bytes. gp_stream_put writes them. gp_stream_take returns a pointer into a reader's input, or
// NULL on failure.
void gp_stream_put(gp_stream *stream, const uint8_t *bytes, size_t count);
const uint8_t *gp_stream_take(gp_stream *stream, size_t count);

// For a table that is mostly unused: the first index from `from` on that is in use, or `count`.
GP_INLINE uint32_t gp_stream_next_used(gp_stream *stream, uint32_t from, uint32_t count,
                                       bool (*is_used)(const void *table, uint32_t index),
                                       const void *table) {
  uint32_t index = from;
  if (!stream->reads)
    while (index < count && !is_used(table, index)) index++;
  index = from + gp_stream_u32(stream, index - from, count - from);
  return stream->problem ? count : index;
}

#define GP_EACH_USED(index, stream, count, is_used, table)                                         \
  for (uint32_t index = 0;                                                                         \
       (index = gp_stream_next_used(stream, index, count, is_used, table)) < (count); index++)

static inline uint32_t gp_get_u32(const uint8_t *at) {
  return at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

static inline void gp_put_u32(uint8_t *at, uint32_t value) {
  for (int i = 0; i < 4; i++) at[i] = (uint8_t)(value >> 8 * i);
}
