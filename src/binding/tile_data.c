#include "binding/tile_data.h"

#include <string.h>
#include <zlib.h>

static const char *const WRONG_SIZE = "does not match the layer's width and height";

static int base64_digit(char letter) {
  if (letter >= 'A' && letter <= 'Z') return letter - 'A';
  if (letter >= 'a' && letter <= 'z') return letter - 'a' + 26;
  if (letter >= '0' && letter <= '9') return letter - '0' + 52;
  return letter == '+' ? 62 : letter == '/' ? 63 : -1;
}

static bool decode_base64(const char *text, size_t length, uint8_t *bytes, size_t *size) {
  uint32_t bits = 0;
  int bit_count = 0;
  *size = 0;
  for (size_t i = 0; i < length; i++) {
    int digit = base64_digit(text[i]);
    if (digit < 0) {
      if (text[i] && strchr("= \t\r\n", text[i])) continue;
      return false;
    }
    bits = bits << 6 | (uint32_t)digit;
    bit_count += 6;
    if (bit_count < 8) continue;
    bit_count -= 8;
    bytes[(*size)++] = (uint8_t)(bits >> bit_count);
  }
  return true;
}

// Gzip data may have several members, one after another.
static int inflate_members(z_stream *stream) {
  enum { GZIP_MAGIC = 0x1F };
  int status = inflate(stream, Z_NO_FLUSH);
  while (status == Z_STREAM_END && stream->avail_in && *stream->next_in == GZIP_MAGIC &&
         inflateReset(stream) == Z_OK)
    status = inflate(stream, Z_NO_FLUSH);
  return status;
}

// Inflating into one spare byte distinguishes data that is too long from data that is truncated.
static const char *inflate_exactly(uint8_t *packed, size_t packed_size, uint8_t *bytes,
                                   size_t size) {
  enum { ZLIB_OR_GZIP = MAX_WBITS + 32 };
  uint8_t spare;
  z_stream stream = {.avail_in = (uInt)packed_size, .avail_out = (uInt)size};
  stream.next_in = packed;
  stream.next_out = bytes;
  int status = inflateInit2(&stream, ZLIB_OR_GZIP);
  if (status == Z_OK) status = inflate_members(&stream);
  bool is_full = stream.avail_out == 0;
  stream.next_out = &spare;
  stream.avail_out = 1;
  if (is_full && (status == Z_OK || status == Z_BUF_ERROR)) status = inflate_members(&stream);
  inflateEnd(&stream);
  if (status == Z_MEM_ERROR) return "cannot be inflated: not enough memory";
  if (stream.avail_out == 0) return WRONG_SIZE;
  if (status == Z_STREAM_END) return is_full ? NULL : WRONG_SIZE;
  return status == Z_OK || status == Z_BUF_ERROR ? "is cut short" : "is damaged";
}

const char *gpl_unpack_tiles(const char *text, size_t length, bool compressed, uint8_t *scratch,
                             uint8_t *bytes, size_t size) {
  size_t decoded;
  if (!decode_base64(text, length, scratch, &decoded)) return "is not base64";
  if (compressed) return inflate_exactly(scratch, decoded, bytes, size);
  if (decoded != size) return WRONG_SIZE;
  memcpy(bytes, scratch, size);
  return NULL;
}
