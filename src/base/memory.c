#include "base/memory.h"

#include <string.h>

// Each block remembers its size in a header that keeps malloc's alignment.
enum { HEADER = 16 };

void *gp_alloc(gp_memory *memory, size_t count, size_t size) {
  if (count > (SIZE_MAX - HEADER) / size) return NULL;
  size_t total = count * size + HEADER;
  char *block = memory->allocate(memory->context, total);
  if (!block) return NULL;
  memcpy(block, &total, sizeof total);
  memory->bytes += total;
  return block + HEADER;
}

void gp_free(gp_memory *memory, void *block) {
  if (!block) return;
  char *start = (char *)block - HEADER;
  size_t total;
  memcpy(&total, start, sizeof total);
  memory->bytes -= total;
  memory->release(memory->context, start, total);
}

bool gp_grow(gp_memory *memory, void *items_address, uint32_t *capacity, size_t wanted,
             size_t size) {
  size_t larger = GP_MAX(wanted, (size_t)*capacity + *capacity / 2 + 4);
  if (larger > UINT32_MAX) return false;
  void *fresh = gp_alloc(memory, larger, size);
  if (!fresh) return false;
  void *old;
  memcpy(&old, items_address, sizeof old);
  if (old) memcpy(fresh, old, *capacity * size);
  gp_free(memory, old);
  memcpy(items_address, &fresh, sizeof fresh);
  *capacity = (uint32_t)larger;
  return true;
}
