#include "search/queue.h"

enum { WORDS = GP_BUCKETS / 64, BATCH = 16 };

void gp_queue_reset(gp_queue *queue, gp_memory *memory, gp_cost width, gp_cost first_key) {
  for (int word = 0; word < WORDS; word++) {
    for (uint64_t bits = queue->filled[word]; bits; bits &= bits - 1)
      queue->heads[word * 64 + gp_lowest_bit(bits)] = 0;
    queue->filled[word] = 0;
  }
  queue->memory = memory;
  queue->entries.count = queue->spare = queue->far = 0;
  queue->far_bucket = UINT64_MAX;
  queue->failed = false;
  queue->shift = gp_highest_bit(width | 1);
  queue->bucket = first_key >> queue->shift;
}

void gp_queue_free(gp_queue *queue) { gp_free(queue->memory, queue->entries.items); }

bool gp_queue_add_spares(gp_queue *queue) {
  uint32_t first = GP_MAX(queue->entries.count, 1), end = first + BATCH;
  if (queue->failed || !GP_RESERVE(queue->memory, queue->entries, end)) {
    queue->failed = true;
    return false;
  }
  for (uint32_t index = first; index < end; index++) queue->entries.items[index].next = index + 1;
  queue->entries.items[end - 1].next = 0;
  queue->entries.count = end;
  queue->spare = first;
  return true;
}

static uint64_t next_filled_bucket(const gp_queue *queue) {
  uint64_t bucket = queue->bucket;
  for (int word = 0; word <= WORDS; word++) {
    uint64_t bits = queue->filled[bucket / 64 % WORDS] >> (bucket % 64);
    if (bits) return bucket + (uint64_t)gp_lowest_bit(bits);
    bucket = (bucket | 63) + 1;
  }
  return UINT64_MAX;
}

static void refile_far_entries(gp_queue *queue) {
  uint32_t index = queue->far;
  queue->far = 0;
  queue->far_bucket = UINT64_MAX;
  while (index) {
    gp_entry entry = queue->entries.items[index];
    gp_queue_file(queue, index, entry.key);
    index = entry.next;
  }
}

bool gp_queue_advance(gp_queue *queue) {
  queue->filled[queue->bucket / 64 % WORDS] &= ~((uint64_t)1 << (queue->bucket % 64));
  uint64_t next = next_filled_bucket(queue);
  next = GP_MIN(next, queue->far_bucket);
  if (next == UINT64_MAX) return false;
  queue->bucket = next;
  if (next == queue->far_bucket) refile_far_entries(queue);
  return true;
}
