#include "base/pool.h"

bool gp_pool_reserve(gp_pool *pool, gp_memory *memory, uint32_t count, size_t record_size) {
  while (pool->count * GP_POOL_PAGE < count) {
    if (!GP_RESERVE(memory, *pool, (size_t)pool->count + 1)) return false;
    void *page = gp_alloc(memory, GP_POOL_PAGE, record_size);
    if (!page) return false;
    pool->items[pool->count++] = page;
  }
  return true;
}

void gp_pool_free(gp_pool *pool, gp_memory *memory) {
  for (uint32_t i = 0; i < pool->count; i++) gp_free(memory, pool->items[i]);
  gp_free(memory, pool->items);
}
