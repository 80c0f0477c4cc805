#include "base/stream.h"

#include "base/random.h"

static void begin(gp_stream *stream) { memset(stream, 0, offsetof(gp_stream, chunk)); }

void gp_stream_begin_reading(gp_stream *stream, const uint8_t *bytes, size_t count) {
  begin(stream);
  stream->reads = true;
  stream->next = bytes;
  stream->end = bytes + count;
}

void gp_stream_begin_writing(gp_stream *stream, gp_memory *memory, gp_bytes *written) {
  begin(stream);
  stream->memory = memory;
  stream->written = written;
}

void gp_stream_begin_hashing(gp_stream *stream) { begin(stream); }

void gp_stream_fail(gp_stream *stream, gp_problem problem) {
  if (!stream->problem && !gp_stream_hashes(stream)) stream->problem = problem;
  stream->next = stream->end;
}

static void hash_bytes(gp_stream *stream, const uint8_t *bytes, size_t count) {
  uint64_t hash = gp_hash(stream->hash, count);
  for (; count >= 8; count -= 8, bytes += 8)
    hash = gp_hash(hash, gp_get_u32(bytes) | (uint64_t)gp_get_u32(bytes + 4) << 32);
  while (count) hash = gp_hash(hash, bytes[--count]);
  stream->hash = hash;
}

static void emit(gp_stream *stream, const uint8_t *bytes, size_t count) {
  gp_bytes *written = stream->written;
  if (!written) {
    hash_bytes(stream, bytes, count);
  } else if (count && !stream->problem &&
             gp_stream_allocated(stream,
                                 GP_RESERVE(stream->memory, *written, written->count + count))) {
    memcpy(written->items + written->count, bytes, count);
    written->count += (uint32_t)count;
  }
}

void gp_stream_flush(gp_stream *stream) {
  emit(stream, stream->chunk, stream->used);
  stream->used = 0;
}

uint64_t gp_stream_read_long(gp_stream *stream) {
  uint64_t value = 0;
  const uint8_t *byte = stream->next;
  for (int shift = 0; shift < 64 && byte < stream->end; shift += 7) {
    value |= (uint64_t)(*byte & 0x7F) << shift;
    if (*byte++ & 0x80) continue;
    stream->next = byte;
    return value;
  }
  gp_stream_fail(stream, GP_BAD_VALUE);
  return 0;
}

const uint8_t *gp_stream_take(gp_stream *stream, size_t count) {
  if (!gp_stream_check(stream, count <= (size_t)(stream->end - stream->next))) return NULL;
  stream->next += count;
  return stream->next - count;
}

static double read_real(gp_stream *stream) {
  uint64_t bits = 0;
  double value;
  size_t count = gp_stream_number(stream, 0, sizeof bits);
  const uint8_t *bytes = gp_stream_take(stream, count);
  for (size_t i = 0; bytes && i < count; i++) bits |= (uint64_t)bytes[i] << (56 - 8 * i);
  memcpy(&value, &bits, sizeof bits);
  return value;
}

double gp_stream_any_real(gp_stream *stream, double value) {
  if (stream->reads) return read_real(stream);
  uint64_t bits;
  memcpy(&bits, &value, sizeof bits);
  uint8_t *bytes = stream->chunk + stream->used;
  uint8_t count = (uint8_t)(bits ? 8 - gp_lowest_bit(bits) / 8 : 0);
  bytes[0] = count;
  for (int i = 0; i < 8; i++) bytes[1 + i] = (uint8_t)(bits >> (56 - 8 * i));
  stream->used += 1U + count;
  if (stream->used >= GP_CHUNK_BYTES) gp_stream_flush(stream);
  return value;
}

void gp_stream_put(gp_stream *stream, const uint8_t *bytes, size_t count) {
  if (stream->used + count >= GP_CHUNK_BYTES) {
    gp_stream_flush(stream);
    emit(stream, bytes, count);
  } else {
    memcpy(stream->chunk + stream->used, bytes, count);
    stream->used += count;
  }
}
