// The decoder of Tiled's layers. The first two bytes choose the compression and the size.
#include "binding/tile_data.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t length) {
  if (length < 3) return 0;
  size_t size = ((size_t)data[1] + 1) * 4;
  uint8_t *scratch = malloc(length - 2), *bytes = malloc(size);
  gpl_unpack_tiles((const char *)data + 2, length - 2, data[0] & 1, scratch, bytes, size);
  free(scratch);
  free(bytes);
  return 0;
}
