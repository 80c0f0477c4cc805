#include "base/pool.h"

bool gp_pool_reserve(gp_pool *pool, gp_memory *memory, uint32_t count, size_t record_size) {
  while (pool->pages.count * GP_POOL_PAGE < count) {
    size_t wanted = (size_t)pool->pages.count + 1;
    if (!GP_RESERVE(memory, pool->pages, wanted) || !GP_RESERVE(memory, pool->blocks, wanted))
      return false;
    char *block = gp_alloc(memory, 1, GP_POOL_PAGE * record_size + GP_CACHE_LINE);
    if (!block) return false;
    pool->blocks.items[pool->blocks.count++] = block;
    pool->pages.items[pool->pages.count++] = block + (0 - (uintptr_t)block) % GP_CACHE_LINE;
  }
  return true;
}

void gp_pool_free(gp_pool *pool, gp_memory *memory) {
  for (uint32_t i = 0; i < pool->blocks.count; i++) gp_free(memory, pool->blocks.items[i]);
  gp_free(memory, pool->blocks.items);
  gp_free(memory, pool->pages.items);
}
