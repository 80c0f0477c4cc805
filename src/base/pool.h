// A growable array of records that never move, so growing it copies none of them.
#ifndef GP_POOL_H
#define GP_POOL_H

#include "base/memory.h"

enum { GP_POOL_PAGE = 64 };

// A zeroed pool is empty.
typedef GP_LIST(void *) gp_pool;

// Makes room for `count` records. New ones are zeroed. False when memory runs out.
bool gp_pool_reserve(gp_pool *pool, gp_memory *memory, uint32_t count, size_t record_size);
void gp_pool_free(gp_pool *pool, gp_memory *memory);

#define GP_POOL_AT(pool, type, index)                                                              \
  ((type *)(pool).items[(index) / GP_POOL_PAGE] + (index) % GP_POOL_PAGE)

#endif
