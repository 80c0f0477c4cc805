// Allocation through the caller's allocator, and growable lists on top of it.
#pragma once

#include "base/compiler.h"

typedef struct gp_memory {
  // Returns zeroed memory or NULL. Tables as large as the map count on calloc's way of
  // handing out pages that cost nothing until they are touched.
  void *(*allocate)(void *context, size_t size);
  void (*release)(void *context, void *block, size_t size);
  void *context;
  size_t bytes; // now allocated through this struct
} gp_memory;

void *gp_alloc(gp_memory *memory, size_t count, size_t size);
void gp_free(gp_memory *memory, void *block);

// A zeroed list is empty. Free it with gp_free(memory, list.items).
#define GP_LIST(type)                                                                              \
  struct {                                                                                         \
    type *items;                                                                                   \
    uint32_t count, capacity;                                                                      \
  }

// These two return false when memory runs out, and leave the list as it was.
#define GP_RESERVE(memory, list, wanted)                                                           \
  ((wanted) <= (list).capacity ||                                                                  \
   gp_grow(memory, &(list).items, &(list).capacity, wanted, sizeof *(list).items))
#define GP_PUSH(memory, list, value)                                                               \
  (GP_RESERVE(memory, list, (size_t)(list).count + 1) &&                                           \
   ((list).items[(list).count++] = (value), true))

bool gp_grow(gp_memory *memory, void *items_address, uint32_t *capacity, size_t wanted,
             size_t size);
