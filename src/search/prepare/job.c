#include "search/prepare/job.h"

#include "base/random.h"

// Does a small piece of one phase. False when memory runs out.
typedef bool phase(gp_preparing *job);

static phase build_moves, run_stage;

struct gp_preparing {
  const gp_mover *mover; // for which it works
  gp_recipe recipe;
  gp_landmarks *landmarks;
  gp_index *index;
  uint64_t room; // for an index's tables
  int methods_tried;

  phase *work; // NULL once it has finished
  const gp_stage *stage;
  gp_build build;
  gp_arena scratch;

  uint64_t random;
  gp_cell samples[GP_SAMPLES][2];
  uint32_t samples_in_range; // those that cost less than GP_FAR quanta
  gp_search search;
  gp_path path;
};

// The default budget. With the tables that every search needs, the total stays under 100 bytes a
// cell on even ground and 300 otherwise.
static uint64_t default_memory(const gp_mover *mover) {
  uint64_t cells = (uint64_t)gp_rect_area(gp_grid_bounds(mover->grid));
  uint64_t bytes = cells * (gp_mover_is_even(mover) ? 87 : 287);
  return GP_MIN(GP_MAX(bytes, 4 << 20), 1 << 30);
}

static void enter(gp_preparing *job, phase *next, const gp_stage *stages) {
  gp_arena_clear(&job->scratch);
  job->work = next;
  job->stage = stages;
  job->build.turn = 0;
}

static bool finish(gp_preparing *job) {
  enter(job, NULL, NULL);
  return true;
}

gp_preparing *gp_preparing_new(const gp_grid *grid, const gp_mover *mover, gp_recipe recipe) {
  gp_preparing *job = gp_alloc(grid->memory, 1, sizeof *job);
  if (!job) return NULL;
  gp_rules rules = gp_rules_of(mover);
  rules.layer = NULL; // tolls only add to what its tables say
  gp_arena_init(&job->scratch, grid->memory);
  job->work = build_moves;
  job->mover = mover;
  job->recipe = recipe;
  job->index = gp_index_new(grid, &rules);
  if (!job->index) {
    gp_preparing_free(job);
    return NULL;
  }
  job->build = (gp_build){job->index->profile, &job->index->table_memory.memory,
                          &job->scratch.memory, .effort = grid->cell_count};
  gp_profile_assume_blocked(job->index->profile);
  return job;
}

void gp_preparing_free(gp_preparing *job) {
  if (!job) return;
  gp_memory *memory = job->scratch.parent;
  gp_landmarks_free(job->landmarks);
  gp_index_free(job->index); // whose memory holds that of the search
  gp_arena_clear(&job->scratch);
  gp_free(memory, job->path.corners.items);
  gp_free(memory, job);
}

gp_recipe gp_preparing_recipe(const gp_preparing *job) { return job->recipe; }

static bool begin_landmarks(gp_preparing *job) {
  const gp_mover *mover = &job->index->profile->mover;
  uint64_t size = gp_landmarks_size(mover->grid);
  job->room = job->recipe.memory ? job->recipe.memory - 1 : default_memory(mover);
  if (job->recipe.method == GP_JUMPS || size > job->room) return finish(job);
  job->room -= size;
  job->build.tables = job->landmarks =
      gp_landmarks_blank(job->scratch.parent, mover, mover->prices[mover->cheapest][0] / 16);
  enter(job, run_stage, gp_landmark_stages);
  return job->landmarks;
}

// The copy's own moves, jumps and regions, for one band of rows.
static bool build_moves(gp_preparing *job) {
  gp_grid *grid = &job->index->snapshot;
  int top = (int)job->build.turn++ * GP_CHUNK_SIDE / 2;
  gp_rect band = gp_grid_clip(grid, (gp_rect){0, top, grid->width, top + GP_CHUNK_SIDE / 2 - 1});
  gp_grid_note_edit(grid, band);
  job->build.effort += 14 * (uint64_t)gp_rect_area(band);
  return gp_profile_catch_up_all(job->index->profile) &&
         (band.y1 < grid->height - 1 || begin_landmarks(job));
}

static gp_cell random_open_cell(gp_preparing *job) {
  enum { TRIES = 1024 };
  const gp_mover *mover = &job->index->profile->mover;
  for (int i = 0; i < TRIES; i++) {
    gp_cell cell = gp_random_below(&job->random, mover->grid->cell_count);
    if (mover->ground[cell]) return cell;
  }
  return 0;
}

static bool pick_sample(gp_preparing *job, gp_cell ends[2]) {
  enum { TRIES = 64 };
  gp_regions *regions = &job->index->profile->regions;
  for (int i = 0; i < TRIES; i++) {
    ends[0] = random_open_cell(job);
    ends[1] = random_open_cell(job);
    if (!ends[0] || !ends[1]) return false;
    gp_regions_spread(regions, ends[0]);
    if (gp_regions_reached(regions, ends[1])) return true;
  }
  return false;
}

// Starts the next method that the recipe allows, fastest first.
static void try_next_index(gp_preparing *job) {
  static const gp_index_method *const methods[] = {&gp_labels_method, &gp_tiles_method,
                                                   &gp_coarse_tiles_method, NULL};
  gp_index *index = job->index;
  gp_prepare_method wanted = job->recipe.method;
  gp_arena_clear(&index->table_memory);
  do index->method = methods[job->methods_tried++];
  while (index->method && wanted != GP_BEST_METHOD && wanted != index->method->name);
  job->build.room = job->room;
  job->build.to_beat = wanted == GP_BEST_METHOD ? index->search_effort : UINT64_MAX;
  if (index->method) enter(job, run_stage, index->method->stages);
  else finish(job);
}

// Measures a search for one sample. It is cut off once it is far slower than any lookup.
static bool search_sample(gp_preparing *job) {
  enum { NODES_TO_BEGIN = 4, EFFORT_PER_JUMP = 160 };
  gp_profile *profile = job->index->profile;
  const gp_grid *grid = profile->mover.grid;
  gp_search *search = &job->search;
  gp_cell *ends = job->samples[job->build.turn];
  if (!pick_sample(job, ends)) return finish(job);
  profile->landmarks = job->landmarks;
  if (!gp_search_begin(search, profile, GP_BY_JUMPS)) return false;
  gp_search_toward(search, ends[0], &(gp_cells){ends + 1, 1, 1}, true);
  uint64_t allowance = 4 * (uint64_t)(grid->width + grid->height);
  if (gp_search_run(search, &allowance) == GP_NO_MEMORY) return false;
  uint64_t effort = (search->expanded + NODES_TO_BEGIN) * EFFORT_PER_JUMP;
  job->build.effort += effort;
  job->index->search_effort += effort / GP_SAMPLES;
  job->samples_in_range += gp_queue_floor(&search->queue) / job->build.quantum < GP_FAR;
  if (++job->build.turn < GP_SAMPLES) return true;
  if (job->samples_in_range < GP_SAMPLES / 2) finish(job);
  else try_next_index(job);
  return true;
}

static bool look_up_sample(gp_preparing *job) {
  gp_index *index = job->index;
  int sample = (int)job->build.turn++;
  gp_lookup lookup = {job->samples[sample][0], job->samples[sample][1], &job->path,
                      job->scratch.parent, 0};
  gp_status status = index->method->find(index->tables, &lookup);
  if (status == GP_NO_MEMORY) return false;
  if (status == GP_OK) gp_index_note_sample(index, sample, &job->path);
  else lookup.effort += index->search_effort;
  job->build.effort += lookup.effort;
  index->lookup_effort = (sample ? index->lookup_effort : 0) + lookup.effort / GP_SAMPLES;
  if (sample + 1 < GP_SAMPLES) return true;
  if (index->lookup_effort < job->build.to_beat) finish(job);
  else try_next_index(job);
  return true;
}

static gp_cost exact_quantum(const gp_mover *mover) {
  const gp_links *links = &mover->grid->links;
  gp_cost quantum = gp_mover_quantum(mover);
  for (uint32_t i = 0; i < links->all.count; i++)
    quantum = gp_common_divisor(quantum, links->all.items[i].cost);
  return quantum;
}

static void end_landmarks(gp_preparing *job) {
  uint64_t overhead = gp_index_overhead(&job->index->snapshot);
  bool goes_on = job->recipe.method != GP_LANDMARKS_ONLY && overhead < job->room;
  job->room -= GP_MIN(overhead, job->room);
  job->build.quantum = exact_quantum(&job->index->profile->mover);
  enter(job, goes_on ? search_sample : NULL, NULL);
}

static bool run_stage(gp_preparing *job) {
  gp_stage_result result = (*job->stage)(&job->build);
  job->build.turn = result == GP_STAGE_GOES_ON ? job->build.turn + 1 : 0;
  if (result == GP_STAGE_GIVES_UP) try_next_index(job);
  if (result != GP_STAGE_DONE || *++job->stage) return result != GP_STAGE_NO_MEMORY;
  if (!job->index->method) {
    end_landmarks(job);
  } else {
    job->index->tables = job->build.tables;
    enter(job, look_up_sample, NULL);
  }
  return true;
}

gp_status gp_preparing_run(gp_preparing *job, uint64_t nodes) {
  enum { EFFORT_PER_CALL = 20 };
  for (uint64_t before = job->build.effort; job->work;) {
    if ((job->build.effort - before) / GP_EFFORT_PER_NODE >= nodes) return GP_LIMIT;
    job->build.effort += EFFORT_PER_CALL;
    if (!job->work(job)) return GP_NO_MEMORY;
  }
  return GP_OK;
}

gp_landmarks *gp_preparing_take_landmarks(gp_preparing *job) {
  gp_landmarks *landmarks = job->landmarks;
  job->landmarks = NULL;
  if (!landmarks) return NULL;
  landmarks->mover = job->mover;
  landmarks->seen = job->index->seen;
  return landmarks;
}

gp_index *gp_preparing_take_index(gp_preparing *job) {
  gp_index *index = job->index;
  if (!index->method) return NULL;
  gp_search_free(&job->search);
  job->index = NULL;
  gp_jumps_free(&index->profile->jumps);
  gp_regions_free(&index->profile->regions);
  return index;
}
