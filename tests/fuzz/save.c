// The loader, behind its integrity check, through Lua. What loads is played, saved and restored.
#include <gridpath.h>
#include <lauxlib.h>
#include <lualib.h>
#include <stdlib.h>
#include <zlib.h>

#include "base/random.h"
#include "base/stream.h"

enum {
  LENGTH = 8,
  CRC = 12,
  VERSION = 16,
  REVISION = 20,
  SETUP_END = 24,
  CORE_END = 28,
  LAST_END = 32,
  HEADER = 36
};

static lua_State *start(void) {
  lua_State *L = luaL_newstate();
  luaL_openlibs(L);
  gridpath_preload(L);
  if (luaL_loadfile(L, "tests/fuzz/save.lua")) abort();
  lua_call(L, 0, 1);
  return L;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t length) {
  static lua_State *L;
  if (!L) L = start();
  lua_pushvalue(L, 1);
  luaL_Buffer buffer;
  uint8_t *file = memcpy(luaL_buffinitsize(L, &buffer, length), data, length);
  if (length >= HEADER) {
    gp_put_u32(file + LENGTH, (uint32_t)length);
    gp_put_u32(file + LAST_END, (uint32_t)length);
    gp_put_u32(file + CRC, (uint32_t)crc32(0, file + VERSION, (uInt)(length - VERSION)));
  }
  luaL_pushresultsize(&buffer, length);
  lua_call(L, 1, 0);
  return 0;
}

size_t LLVMFuzzerMutate(uint8_t *data, size_t length, size_t most);

// Writes a number or a real of some size, and gives its length.
static size_t invent(uint8_t *bytes, bool is_real, uint64_t *random) {
  static const double reals[] = {0, 1e-30, 1e-9, 0.01, 0.5, 1, 3, 20, 250, 16384, 1e9, 1e14, 1e300};
  gp_stream stream;
  gp_stream_begin_hashing(&stream);
  double real =
      reals[gp_random_below(random, GP_COUNT(reals))] * (gp_random_below(random, 4) ? 1 : -1);
  uint32_t bits = 1 + gp_random_below(random, gp_random_below(random, 4) ? 10 : 64);
  uint64_t number = (gp_random_below(random, 4) ? gp_random(random) : UINT64_MAX) >> (64 - bits);
  if (is_real) gp_stream_any_real(&stream, real);
  else gp_stream_number(&stream, number, UINT64_MAX);
  memcpy(bytes, stream.chunk, stream.used);
  return stream.used;
}

// Blind changes mostly shift all that follows, and are refused at once. So it takes the bytes at
// some place for a number or a real, and puts another there.
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t length, size_t most, unsigned seed) {
  enum { ROOM = 2 * GP_LONGEST_NUMBER };
  uint64_t random = seed;
  if (seed % 16 == 0 || length < HEADER + 2 * ROOM || length + ROOM > most)
    return LLVMFuzzerMutate(data, length, most);
  if (seed % 16 == 1) data[REVISION] ^= 1;
  size_t at = HEADER + gp_random_below(&random, (uint32_t)(length - HEADER - ROOM)), old = 1;
  bool is_real = data[at] <= 8 && seed % 2;
  if (is_real) old += data[at];
  while (!is_real && old < GP_LONGEST_NUMBER && data[at + old - 1] & 0x80) old++;
  uint8_t bytes[ROOM];
  size_t fresh = invent(bytes, is_real, &random);
  memmove(data + at + fresh, data + at + old, length - at - old);
  memcpy(data + at, bytes, fresh);
  for (int end = SETUP_END; end <= CORE_END; end += 4)
    if (at < gp_get_u32(data + end))
      gp_put_u32(data + end, (uint32_t)(gp_get_u32(data + end) + fresh - old));
  return length + fresh - old;
}
