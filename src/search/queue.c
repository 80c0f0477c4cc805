#include "search/queue.h"

enum { WORDS = GP_BUCKETS / 64, BATCH = 16 };

void gp_queue_reset(gp_queue *queue, gp_memory *memory, gp_cost width, gp_cost first_key) {
  for (uint32_t word = 0; word < WORDS; word++) {
    GP_EACH_BIT(bit, queue->filled[word]) queue->heads[word * 64 + bit] = 0;
    queue->filled[word] = 0;
  }
  GP_EACH_BIT(chain, queue->far_filled) queue->far_heads[chain] = 0;
  queue->far_filled = 0;
  queue->memory = memory;
  queue->entries.count = queue->spare = 0;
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

GP_NOINLINE void gp_queue_file_far(gp_queue *queue, uint32_t index, uint64_t bucket) {
  int chain = gp_highest_bit(bucket ^ queue->bucket);
  uint32_t *head = &queue->far_heads[chain];
  queue->far_buckets[chain] = *head ? GP_MIN(queue->far_buckets[chain], bucket) : bucket;
  queue->far_bucket = GP_MIN(queue->far_bucket, bucket);
  queue->far_filled |= (uint64_t)1 << chain;
  queue->entries.items[index].next = *head;
  *head = index;
}

// Moves the entries of a chain to the front of another.
static void gather(gp_queue *queue, uint32_t *head, uint32_t *gathered) {
  while (*head) {
    uint32_t index = *head;
    *head = queue->entries.items[index].next;
    queue->entries.items[index].next = *gathered;
    *gathered = index;
  }
}

// Files the gathered entries again, with those of the far chains that begin at or before `until`.
static void refile(gp_queue *queue, uint32_t gathered, uint64_t until) {
  queue->far_bucket = UINT64_MAX;
  GP_EACH_BIT(chain, queue->far_filled) {
    if (queue->far_buckets[chain] > until) {
      queue->far_bucket = GP_MIN(queue->far_bucket, queue->far_buckets[chain]);
    } else {
      gather(queue, &queue->far_heads[chain], &gathered);
      queue->far_filled &= ~((uint64_t)1 << chain);
    }
  }
  while (gathered) {
    gp_entry entry = queue->entries.items[gathered];
    gp_queue_file(queue, gathered, entry.key);
    gathered = entry.next;
  }
}

void gp_queue_rewind(gp_queue *queue, gp_cost key) {
  if (key >> queue->shift >= queue->bucket) return;
  uint32_t gathered = 0;
  for (uint32_t word = 0; word < WORDS; word++) {
    GP_EACH_BIT(bit, queue->filled[word]) gather(queue, &queue->heads[word * 64 + bit], &gathered);
    queue->filled[word] = 0;
  }
  queue->bucket = key >> queue->shift;
  refile(queue, gathered, UINT64_MAX);
}

bool gp_queue_advance(gp_queue *queue) {
  queue->filled[queue->bucket / 64 % WORDS] &= ~((uint64_t)1 << (queue->bucket % 64));
  uint64_t next = next_filled_bucket(queue);
  next = GP_MIN(next, queue->far_bucket);
  if (next == UINT64_MAX) return false;
  queue->bucket = next;
  if (next == queue->far_bucket) refile(queue, 0, next);
  return true;
}
