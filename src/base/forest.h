// Union-find over an array of records, each of which begins with the uint32_t index of its parent.
// The root of a set is its earliest record, so a parent always comes before its children.
#pragma once

#include "base/compiler.h"

typedef struct gp_forest {
  void *records;
  size_t record_size;
} gp_forest;

GP_INLINE uint32_t *gp_forest_parent(gp_forest forest, uint32_t index) {
  return (void *)((char *)forest.records + index * forest.record_size);
}

GP_INLINE uint32_t gp_forest_root(gp_forest forest, uint32_t index) {
  for (uint32_t *parent; *(parent = gp_forest_parent(forest, index)) != index; index = *parent)
    *parent = *gp_forest_parent(forest, *parent); // path halving
  return index;
}

GP_INLINE void gp_forest_join(gp_forest forest, uint32_t a, uint32_t b) {
  a = gp_forest_root(forest, a);
  b = gp_forest_root(forest, b);
  *gp_forest_parent(forest, a > b ? a : b) = a < b ? a : b;
}
