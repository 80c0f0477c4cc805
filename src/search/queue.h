// The open list: a ring of buckets, each a stack of cells whose keys are nearly equal, and a radix
// heap for the keys beyond it. Pushing and popping take constant time. Order within a bucket is not
// kept, so a search either uses buckets no wider than its cheapest step, or expands a cell again
// when it improves.
#pragma once

#include "grid/geometry.h"

enum { GP_BUCKETS = 1024, GP_FAR_CHAINS = 64 };

typedef struct gp_entry {
  gp_cost key;
  uint32_t item;
  uint32_t next; // entry 0 is never used, and ends a chain
} gp_entry;

typedef struct gp_queue {
  gp_memory *memory;
  GP_LIST(gp_entry) entries;
  uint32_t spare;
  uint64_t bucket; // the one being emptied
  int shift;
  bool failed; // an entry was dropped for want of memory
  uint64_t filled[GP_BUCKETS / 64];
  uint32_t heads[GP_BUCKETS];

  // Entries beyond the ring, by the highest bit in which their bucket differs from the present one.
  uint64_t far_filled;
  uint64_t far_bucket; // the least of all
  uint32_t far_heads[GP_FAR_CHAINS];
  uint64_t far_buckets[GP_FAR_CHAINS]; // the least of each chain
} gp_queue;

// Empties the queue. Its buckets will be at most `width` wide, and start at `first_key`.
void gp_queue_reset(gp_queue *queue, gp_memory *memory, gp_cost width, gp_cost first_key);
void gp_queue_free(gp_queue *queue);

// Moves the current bucket back so that keys from `key` up are ordered again. It keeps all entries.
void gp_queue_rewind(gp_queue *queue, gp_cost key);

// For the functions below.
void gp_queue_file_far(gp_queue *queue, uint32_t index, uint64_t bucket);
bool gp_queue_add_spares(gp_queue *queue);
bool gp_queue_advance(gp_queue *queue);

// A lower bound on the remaining keys, except any that were already below it when pushed.
GP_INLINE gp_cost gp_queue_floor(const gp_queue *queue) { return queue->bucket << queue->shift; }

GP_INLINE void gp_queue_file(gp_queue *queue, uint32_t index, gp_cost key) {
  gp_entry *entry = &queue->entries.items[index];
  uint64_t bucket = GP_MAX(key >> queue->shift, queue->bucket);
  if (bucket - queue->bucket < GP_BUCKETS) {
    uint32_t slot = (uint32_t)bucket % GP_BUCKETS;
    entry->next = queue->heads[slot];
    queue->heads[slot] = index;
    queue->filled[slot / 64] |= (uint64_t)1 << (slot % 64);
  } else {
    gp_queue_file_far(queue, index, bucket);
  }
}

GP_INLINE void gp_queue_push(gp_queue *queue, gp_cost key, uint32_t item) {
  if (!queue->spare && !gp_queue_add_spares(queue)) return;
  uint32_t index = queue->spare;
  gp_entry *entry = &queue->entries.items[index];
  queue->spare = entry->next;
  entry->key = key;
  entry->item = item;
  gp_queue_file(queue, index, key);
}

GP_INLINE bool gp_queue_pop(gp_queue *queue, gp_entry *popped) {
  if (!queue->heads[queue->bucket % GP_BUCKETS] && !gp_queue_advance(queue)) return false;
  uint32_t *head = &queue->heads[queue->bucket % GP_BUCKETS], index = *head;
  gp_entry *entry = &queue->entries.items[index];
  *popped = *entry;
  *head = entry->next;
  entry->next = queue->spare;
  queue->spare = index;
  return true;
}
