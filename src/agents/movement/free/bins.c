#include "agents/movement/free/bins.h"

#include <string.h>

// How far ahead a disc learns of an outsize one, which its own look round would miss.
#define GIANT_NOTICE 2.0F

enum { LEAST_BINS = 256, BINS_PER_DISC = 3 };

GP_INLINE float extent_of(const gp_crowd *crowd, uint32_t index) {
  return crowd->store->discs.all.items[index].radius + crowd->motors.items[index].margin;
}

GP_INLINE uint32_t key_of(const gp_bins *bins, gp_position at) {
  return (gp_bin_along(bins, at.y) * bins->row + gp_bin_along(bins, at.x)) & bins->mask;
}

// The bins fit all but the few discs that are far larger or faster than the mean.
static bool size_bins(gp_crowd *crowd, uint32_t count) {
  gp_bins *bins = &crowd->bins;
  float sum = 0, largest = 0;
  for (uint32_t i = 0; i < count; i++) {
    sum += extent_of(crowd, i);
    largest = GP_MAX(largest, extent_of(crowd, i));
  }
  float most = sum / (float)count * 1.4F;
  bins->usual_extent = largest > most ? 0 : largest;
  for (uint32_t i = 0; largest > most && i < count; i++)
    if (extent_of(crowd, i) <= most)
      bins->usual_extent = GP_MAX(bins->usual_extent, extent_of(crowd, i));
  bins->per_cell = 1 / GP_MAX(2.01F * bins->usual_extent, 0.8F);
  int bits = gp_highest_bit(GP_MAX(count * BINS_PER_DISC, LEAST_BINS) - 1) + 1;
  bins->mask = (1U << bits) - 1;
  bins->row = (1U << (bits + 1) / 2) + 1;
  return GP_RESERVE(crowd->store->memory, bins->starts, (size_t)bins->mask + 3);
}

#define PERMUTE(type, array)                                                                       \
  do {                                                                                             \
    type *spare = (type *)(void *)crowd->spare.items;                                              \
    for (uint32_t i = first; i < end; i++) memcpy(&spare[places[i]], &(array)[i], sizeof(type));   \
    memcpy((array) + first, spare + first, (end - first) * sizeof(type));                          \
  } while (0)

// A counting sort. Those at both ends that keep their places are not copied.
static void sort(gp_crowd *crowd, uint32_t count) {
  const gp_bins bins = crowd->bins;
  gp_discs *discs = &crowd->store->discs;
  uint32_t *starts = bins.starts.items, *places = crowd->listed.items;
  memset(starts, 0, ((size_t)bins.mask + 3) * sizeof *starts);
  for (uint32_t i = 0; i < count; i++) {
    places[i] = key_of(&bins, discs->all.items[i].centre);
    starts[places[i] + 2]++;
  }
  for (uint32_t bin = 0, sum = 0; bin < bins.mask + 3; bin++) starts[bin] = sum += starts[bin];
  for (uint32_t i = 0; i < count; i++) {
    places[i] = starts[places[i] + 1]++;
    discs->indices.items[discs->all.items[i].slot] = places[i];
    crowd->motors.items[i].travel = (gp_vector){0, 0};
    crowd->steerings.items[i].giant = 0;
  }
  uint32_t first = 0, end = count;
  while (first < end && places[first] == first) first++;
  while (first < end && places[end - 1] == end - 1) end--;
  PERMUTE(gp_disc, discs->all.items);
  PERMUTE(gp_motor, crowd->motors.items);
  PERMUTE(gp_steering, crowd->steerings.items);
}

// What the search for pairs reads, packed. Discs that it leaves out have an extent far below 0.
typedef struct blob {
  gp_vector centre;
  float extent, radius;
} blob;

GP_INLINE bool pair_with_run(gp_crowd *crowd, const blob *blobs, uint32_t index, gp_run run) {
  gp_pairs *pairs = &crowd->pairs;
  if (!GP_RESERVE(crowd->store->memory, *pairs, (size_t)pairs->count + (run.end - run.first)))
    return false;
  const blob own = blobs[index];
  gp_pair *pair = pairs->items + pairs->count;
  for (uint32_t other = run.first; other < run.end; other++) {
    gp_vector apart = gp_minus(blobs[other].centre, own.centre);
    float reach = own.extent + blobs[other].extent;
    *pair = (gp_pair){index, other, own.radius + blobs[other].radius};
    pair += gp_dot(apart, apart) < reach * fabsf(reach);
  }
  pairs->count = (uint32_t)(pair - pairs->items);
  return true;
}

// Each looks to its right and in the row below, so that a pair is found once.
static bool pair_usual(gp_crowd *crowd, const blob *blobs, uint32_t index) {
  const gp_bins *bins = &crowd->bins;
  uint32_t key = key_of(bins, crowd->store->discs.all.items[index].centre);
  gp_run runs[4];
  int count = gp_bins_row(bins, key, 2, runs);
  count += gp_bins_row(bins, key + bins->row - 1, 3, runs + count);
  runs[0].first = index + 1;
  for (int i = 0; i < count; i++)
    if (!pair_with_run(crowd, blobs, index, runs[i])) return false;
  return true;
}

static float gap_between(const gp_disc *a, const gp_disc *b) {
  return gp_distance(a->centre, b->centre) - a->radius - b->radius;
}

// Of two outsize discs, the larger lists the pair.
static bool meet_giant(gp_crowd *crowd, uint32_t giant, uint32_t other) {
  const gp_disc *discs = crowd->store->discs.all.items;
  gp_steering *theirs = &crowd->steerings.items[other];
  float gap = gap_between(&discs[giant], &discs[other]);
  if (other == giant || !theirs->solid) return true;
  if (gap < GIANT_NOTICE &&
      (!theirs->giant || gap < gap_between(&discs[theirs->giant - 1], &discs[other])))
    theirs->giant = giant + 1;
  float own = extent_of(crowd, giant), extent = extent_of(crowd, other);
  bool may_touch = gap < crowd->motors.items[giant].margin + crowd->motors.items[other].margin;
  if (!may_touch || extent > own || (extent == own && other < giant)) return true;
  gp_pair pair = {giant, other, discs[giant].radius + discs[other].radius};
  return GP_PUSH(crowd->store->memory, crowd->pairs, pair);
}

static bool pair_giant(gp_crowd *crowd, uint32_t index) {
  const gp_bins *bins = &crowd->bins;
  gp_position at = crowd->store->discs.all.items[index].centre;
  float reach = 2 * extent_of(crowd, index) + GIANT_NOTICE;
  uint32_t left = gp_bin_along(bins, at.x - reach), top = gp_bin_along(bins, at.y - reach);
  uint32_t side = (uint32_t)(2 * reach * bins->per_cell) + 2;
  bool takes_all = side >= bins->row || side * bins->row > bins->mask;
  for (uint32_t y = top; y < top + (takes_all ? 1 : side); y++) {
    gp_run runs[2] = {{0, crowd->store->discs.all.count}};
    int count = takes_all ? 1 : gp_bins_row(bins, y * bins->row + left, side, runs);
    for (int i = 0; i < count; i++)
      for (uint32_t other = runs[i].first; other < runs[i].end; other++)
        if (!meet_giant(crowd, index, other)) return false;
  }
  return true;
}

bool gp_bins_sort(gp_crowd *crowd) {
  const float left_out = -1e6F;
  const gp_discs *discs = &crowd->store->discs;
  uint32_t count = discs->all.count;
  if (!size_bins(crowd, count)) return false;
  sort(crowd, count);
  blob *blobs = (blob *)(void *)crowd->spare.items;
  for (uint32_t i = 0; i < count; i++) {
    const gp_disc *disc = &discs->all.items[i];
    bool is_usual =
        crowd->steerings.items[i].solid & (extent_of(crowd, i) <= crowd->bins.usual_extent);
    blobs[i] = (blob){{(float)disc->centre.x, (float)disc->centre.y},
                      is_usual ? extent_of(crowd, i) : left_out,
                      disc->radius};
  }
  crowd->pairs.count = 0;
  for (uint32_t i = 0; i < count; i++) {
    if (blobs[i].extent > 0 ? !pair_usual(crowd, blobs, i)
                            : crowd->steerings.items[i].solid && !pair_giant(crowd, i))
      return false;
  }
  if (!GP_RESERVE(crowd->store->memory, crowd->touching, (size_t)crowd->pairs.count + 1))
    return false;
  crowd->bins.is_stale = false;
  return true;
}
