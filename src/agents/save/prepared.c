#include "agents/save/prepared.h"

#include "search/prepare/job.h"
#include "search/prepare/prepare.h"

#define EACH_PREPARED(profile, archive)                                                            \
  for (gp_profile *profile = (archive)->store->map->profiles.prepared; profile;                    \
       profile = profile->preparation.next)                                                        \
    if (profile->preparation.is_ready)

void gp_archive_prepared(gp_archive *archive) {
  if (gp_archive_reads(archive)) {
    while (gp_stream_flag(archive->stream, false)) gp_archive_profile(archive, NULL);
    return;
  }
  EACH_PREPARED(profile, archive) {
    gp_stream_flag(archive->stream, true);
    gp_archive_profile(archive, profile);
  }
  gp_stream_flag(archive->stream, false);
}

static void write_nearness(gp_archive *archive, const gp_landmarks *landmarks) {
  enum { CELLS = 256 };
  uint8_t bytes[CELLS * sizeof(gp_nearness)];
  for (gp_cell first = 0; first < archive->grid->cell_count; first += CELLS) {
    size_t count = GP_MIN(archive->grid->cell_count - first, CELLS) * (size_t)GP_LANDMARKS;
    const int32_t *values = (const int32_t *)(landmarks->nearness + first);
    for (size_t i = 0; i < count; i++) gp_put_u32(bytes + 4 * i, (uint32_t)values[i]);
    gp_stream_put(archive->stream, bytes, 4 * count);
  }
}

static void read_nearness(gp_archive *archive, gp_saved_profile *entry, gp_cost quantum) {
  size_t count = (size_t)archive->grid->cell_count * GP_LANDMARKS;
  const uint8_t *bytes = gp_stream_take(archive->stream, 4 * count);
  if (!gp_archive_check(archive, entry->is_prepared && !entry->landmarks && quantum)) return;
  entry->landmarks = gp_landmarks_blank(archive->grid->memory, &entry->profile->mover, quantum);
  if (!gp_archive_allocated(archive, entry->landmarks)) return;
  int32_t *values = (int32_t *)entry->landmarks->nearness;
  bool is_too_near = false;
  for (size_t i = 0; i < count; i++) {
    uint32_t value = gp_get_u32(bytes + 4 * i);
    is_too_near |= value > GP_NEAREST;
    values[i] = (int32_t)(value & INT32_MAX);
  }
  entry->landmarks->is_mended = true;
  gp_archive_check(archive, !is_too_near);
}

// Terrains of one rank are all the same to an index, so it is saved as the first of them.
static void write_drift(gp_archive *archive, const gp_index *index, const uint8_t *rank_of) {
  gp_stream_count(archive->stream, index->changed, UINT32_MAX);
  for (gp_cell cell = 0, left = index->changed; left; cell++) {
    if (!index->drift[cell]) continue;
    gp_archive_cell(archive, cell, 1);
    uint32_t terrain = GP_FLOOR;
    while (rank_of[terrain] != rank_of[index->snapshot.cells[cell]]) terrain++;
    gp_stream_u32(archive->stream, terrain, GP_MAX_TERRAINS);
    left--;
  }
}

static void read_drift(gp_archive *archive, gp_saved_profile *entry) {
  entry->has_index = true;
  GP_ARCHIVE_LENGTH(archive, entry->drift);
  for (uint32_t i = 0; i < entry->drift.count && gp_archive_is_good(archive); i++) {
    gp_former_cell *former = &entry->drift.items[i];
    former->cell = gp_archive_cell(archive, 0, 1);
    former->terrain =
        (uint8_t)gp_stream_u32(archive->stream, 0, (uint32_t)archive->grid->terrain_count);
    gp_archive_check(archive,
                     former->terrain != GP_BORDER && (i == 0 || former->cell > former[-1].cell));
  }
}

// Landmark tables are saved only if edits have mended them. An index is rebuilt, so only the edits
// made since it was built are saved.
void gp_archive_preparations(gp_archive *archive) {
  gp_stream *stream = archive->stream;
  if (gp_archive_reads(archive)) {
    for (uint32_t number; (number = gp_stream_u32(stream, 0, archive->profile_count));) {
      gp_saved_profile *entry = &archive->profiles.items[number - 1];
      if (gp_stream_flag(stream, false))
        read_nearness(archive, entry, gp_stream_number(stream, 0, UINT64_MAX));
      if (gp_stream_flag(stream, false)) read_drift(archive, entry);
      gp_archive_check(archive, entry->landmarks || !entry->drift.count);
    }
    return;
  }
  EACH_PREPARED(profile, archive) {
    gp_stream_number(stream, profile->saved_as, UINT32_MAX);
    bool is_mended = profile->landmarks && profile->landmarks->is_mended;
    gp_stream_flag(stream, is_mended);
    if (is_mended) {
      gp_stream_number(stream, profile->landmarks->quantum, UINT64_MAX);
      write_nearness(archive, profile->landmarks);
    }
    if (gp_stream_flag(stream, profile->index))
      write_drift(archive, profile->index, profile->mover.rank_of);
  }
  gp_stream_number(stream, 0, 0);
}

// Whether the profile's present index was built from the same map as the saved one.
static bool has_saved_index(const gp_saved_profile *entry, const gp_saved_map *saved) {
  const gp_index *index = entry->profile->index;
  if (!index || saved->has_other_links || saved->has_other_fences ||
      !gp_is_same_recipe(entry->profile->preparation.recipe, entry->recipe))
    return false;
  if (!saved->has_other_cells && !index->changed) return !entry->drift.count;
  const uint8_t *terrain = saved->cells;
  uint32_t next = 0;
  GP_EACH_CELL(cell, &index->snapshot, gp_grid_bounds(&index->snapshot)) {
    bool has_drifted = next < entry->drift.count && entry->drift.items[next].cell == cell;
    if (gp_index_differs(index, cell, has_drifted ? entry->drift.items[next++].terrain : *terrain))
      return false;
    terrain++;
  }
  return true;
}

// Prepares a copy of the saved map, since the grid must not change yet. NULL when memory runs out.
static gp_preparing *prepare_again(const gp_saved_profile *entry, const gp_saved_map *saved,
                                   gp_recipe recipe) {
  const gp_grid *grid = entry->profile->mover.grid;
  gp_preparing *job = NULL;
  gp_grid copy;
  if (gp_grid_init(&copy, grid->memory, grid->width, grid->height, grid->terrains + 1,
                   grid->terrain_count)) {
    gp_write_saved_cells(&copy, saved);
    for (uint32_t i = 0; i < entry->drift.count; i++)
      gp_grid_fill(&copy, gp_body(&copy, entry->drift.items[i].cell, 1),
                   entry->drift.items[i].terrain);
    copy.hex = grid->hex;
    copy.links = saved->links;
    copy.fences = saved->fences;
    job = gp_preparing_new(&copy, &entry->profile->mover, recipe);
    copy.links = (gp_links){0};
    copy.fences = (gp_fences){0};
  }
  gp_grid_free(&copy);
  if (job && gp_preparing_run(job, UINT64_MAX) == GP_OK) return job;
  gp_preparing_free(job);
  return NULL;
}

static bool complete(gp_saved_profile *entry, const gp_saved_map *saved) {
  gp_profile *profile = entry->profile;
  bool is_as_saved = !saved->has_other_cells && !saved->has_other_links &&
                     !saved->has_other_fences && gp_is_prepared(profile, entry->recipe);
  entry->borrows_landmarks = is_as_saved && !entry->landmarks;
  entry->borrows_index = entry->has_index && has_saved_index(entry, saved);
  if (entry->borrows_landmarks) entry->landmarks = profile->landmarks;
  if (entry->borrows_index) entry->index = profile->index;
  bool lacks_landmarks = !entry->landmarks && !is_as_saved,
       lacks_index = entry->has_index && !entry->index;
  if (!lacks_landmarks && !lacks_index) return true;
  gp_recipe recipe = entry->recipe;
  if (!lacks_index && recipe.method != GP_JUMPS) recipe.method = GP_LANDMARKS_ONLY;
  gp_preparing *job = prepare_again(entry, saved, recipe);
  if (!job) return false;
  if (lacks_landmarks) entry->landmarks = gp_preparing_take_landmarks(job);
  if (lacks_index) entry->index = gp_preparing_take_index(job);
  gp_preparing_free(job);
  return true;
}

void gp_prepare_saved(gp_archive *archive, const gp_saved_map *saved, bool has_working_state) {
  for (uint32_t i = 0; i < archive->profiles.count && gp_archive_is_good(archive); i++) {
    gp_saved_profile *entry = &archive->profiles.items[i];
    entry->has_index |= !has_working_state;
    if (entry->is_prepared) gp_archive_allocated(archive, complete(entry, saved));
  }
}

static void put_back(gp_saved_profile *entry, const gp_grid *grid) {
  gp_adopt_preparation(entry->profile, entry->recipe, entry->landmarks, entry->index);
  if (entry->landmarks) entry->landmarks->seen = grid->version;
  if (entry->index && !entry->borrows_index) {
    entry->index->seen = 0;
    entry->index->snapshot.fences.version = grid->fences.version;
  }
  if (entry->index) gp_index_catch_up(entry->index, grid);
  entry->borrows_landmarks = entry->borrows_index = true;
}

void gp_put_preparations_back(gp_archive *archive) {
  gp_map *map = archive->store->map;
  gp_forget_saved_numbers(map);
  for (uint32_t i = 0; i < archive->profiles.count; i++) {
    gp_saved_profile *entry = &archive->profiles.items[i];
    gp_profile_catch_up(entry->profile); // it has its tables, so this can't fail
    entry->profile->saved_as = entry->is_prepared;
    if (entry->is_prepared) put_back(entry, &map->grid);
  }
  for (gp_profile *profile = map->profiles.prepared, *next; profile; profile = next) {
    next = profile->preparation.next;
    if (profile->preparation.is_ready && !profile->saved_as) gp_unprepare(profile);
  }
}

void gp_saved_profile_free(gp_saved_profile *entry, gp_memory *memory) {
  if (!entry->borrows_landmarks) gp_landmarks_free(entry->landmarks);
  if (!entry->borrows_index) gp_index_free(entry->index);
  gp_free(memory, entry->drift.items);
  gp_profile_release(entry->profile);
}
