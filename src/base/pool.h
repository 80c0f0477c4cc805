// A growable array of records that never move, so growing it copies none of them.
#pragma once

#include "base/memory.h"

enum { GP_POOL_PAGE = 64, GP_CACHE_LINE = 64 };

// A zeroed pool is empty.
typedef struct gp_pool {
  GP_LIST(char *) pages;  // each begins on a cache line
  GP_LIST(void *) blocks; // as they were allocated
} gp_pool;

// Makes room for `count` records. New ones are zeroed. False when memory runs out.
bool gp_pool_reserve(gp_pool *pool, gp_memory *memory, uint32_t count, size_t record_size);
void gp_pool_free(gp_pool *pool, gp_memory *memory);

GP_INLINE void *gp_pool_at(const gp_pool *pool, uint32_t index, size_t record_size) {
  return pool->pages.items[index / GP_POOL_PAGE] + index % GP_POOL_PAGE * record_size;
}
