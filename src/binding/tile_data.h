// Unpacks the text of a Tiled layer. It knows nothing of Lua, so that it can be fuzzed alone.
#pragma once

#include "base/compiler.h"

// Decodes base64, then zlib or gzip if `compressed`, into exactly `size` bytes. `scratch` has room
// for `length` bytes. Returns NULL, or what is wrong with the text.
const char *gpl_unpack_tiles(const char *text, size_t length, bool compressed, uint8_t *scratch,
                             uint8_t *bytes, size_t size);
