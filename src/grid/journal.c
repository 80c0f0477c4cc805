#include "grid/journal.h"

bool gp_journal_init(gp_journal *journal, gp_memory *memory, gp_rect bounds) {
  journal->bounds = bounds;
  journal->size = GP_JOURNAL_LEAST + (uint32_t)(gp_rect_area(bounds) / 256);
  journal->areas = gp_alloc(memory, journal->size, sizeof *journal->areas);
  return journal->areas;
}

static bool serves(const gp_journal *journal, uint64_t seen, uint64_t version) {
  if (seen == 0 || version - seen > journal->size) return false;
  int64_t area = 0;
  for (uint64_t edit = seen; edit < version; edit++)
    area += gp_rect_area(*gp_journal_entry(journal, edit));
  return area <= gp_rect_area(journal->bounds);
}

void gp_journal_replay(const gp_journal *journal, uint64_t seen, uint64_t version,
                       gp_area_visitor visit, void *context) {
  if (!serves(journal, seen, version)) visit(context, journal->bounds);
  else
    for (uint64_t edit = seen; edit < version; edit++)
      visit(context, *gp_journal_entry(journal, edit));
}
