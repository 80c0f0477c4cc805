// A ring buffer of the areas changed by the latest edits of a grid or a layer.
#pragma once

#include "grid/geometry.h"

#define GP_JOURNAL_LEAST 32 // the minimum capacity, in edits

typedef struct gp_journal {
  gp_rect *areas; // by version
  uint32_t size;
  gp_rect bounds;
} gp_journal;

typedef void (*gp_area_visitor)(void *context, gp_rect area);

// Free `areas` afterwards. False when memory runs out.
bool gp_journal_init(gp_journal *journal, gp_memory *memory, gp_rect bounds);

// The area changed by the edit that followed a recent version.
static inline gp_rect *gp_journal_entry(const gp_journal *journal, uint64_t version) {
  return &journal->areas[version % journal->size];
}

// Calls `visit` for each area edited between two versions, or once for all the bounds where the
// journal no longer reaches that far or that is less work. Version 0 has seen nothing.
void gp_journal_replay(const gp_journal *journal, uint64_t seen, uint64_t version,
                       gp_area_visitor visit, void *context);
