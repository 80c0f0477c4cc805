#include "search/prepare/prepare.h"

#include "search/prepare/job.h"

// The list is sorted by key, so that its order does not depend on the order of preparing.
static void enlist(gp_profile *profile) {
  if (profile->preparation.is_ready || profile->preparation.job) return;
  gp_profile **slot = &profile->owner->prepared;
  while (*slot && (*slot)->mover.key < profile->mover.key) slot = &(*slot)->preparation.next;
  profile->preparation.next = *slot;
  *slot = gp_profile_retain(profile);
}

static void replace_tables(gp_profile *profile, gp_landmarks *landmarks, gp_index *index) {
  if (landmarks != profile->landmarks) gp_landmarks_free(profile->landmarks);
  if (index != profile->index) gp_index_free(profile->index);
  profile->preparations += landmarks != profile->landmarks;
  profile->landmarks = landmarks;
  profile->index = index;
}

void gp_adopt_preparation(gp_profile *profile, gp_recipe recipe, gp_landmarks *landmarks,
                          gp_index *index) {
  enlist(profile);
  replace_tables(profile, landmarks, index);
  profile->preparation.recipe = recipe;
  profile->preparation.is_ready = true;
}

void gp_unprepare(gp_profile *profile) {
  gp_profile **slot = &profile->owner->prepared;
  while (*slot != profile) slot = &(*slot)->preparation.next;
  *slot = profile->preparation.next;
  replace_tables(profile, NULL, NULL);
  gp_preparing_free(profile->preparation.job);
  profile->preparation = (gp_preparation){0};
  gp_profile_release(profile);
}

bool gp_is_prepared(const gp_profile *profile, gp_recipe recipe) {
  return profile->preparation.is_ready && gp_is_same_recipe(profile->preparation.recipe, recipe) &&
         !(profile->landmarks && profile->landmarks->is_mended);
}

// Brings what the job has made up to the edits that came meanwhile.
static gp_status finish(gp_profile *profile, gp_preparing *job) {
  const gp_grid *grid = profile->mover.grid;
  gp_landmarks *landmarks = gp_preparing_take_landmarks(job);
  if (!gp_profile_catch_up_all(profile) || (landmarks && !gp_landmarks_catch_up(landmarks))) {
    gp_landmarks_free(landmarks);
    return GP_NO_MEMORY;
  }
  gp_index *index = gp_preparing_take_index(job);
  if (index && (index->snapshot.links.version != grid->links.version ||
                index->snapshot.fences.version != grid->fences.version)) {
    gp_index_free(index);
    index = NULL;
  }
  if (index) gp_index_catch_up(index, grid);
  gp_adopt_preparation(profile, gp_preparing_recipe(job), landmarks, index);
  return GP_OK;
}

static void drop_job(gp_profile *profile) {
  gp_preparing_free(profile->preparation.job);
  profile->preparation.job = NULL;
  if (!profile->preparation.is_ready) gp_unprepare(profile);
}

gp_status gp_prepare(gp_profile *profile, gp_recipe recipe, uint64_t nodes) {
  gp_preparation *own = &profile->preparation;
  bool is_done = gp_is_prepared(profile, recipe);
  if (own->job && (is_done || !gp_is_same_recipe(gp_preparing_recipe(own->job), recipe)))
    drop_job(profile);
  if (is_done) return GP_OK;
  if (!own->job) {
    gp_preparing *job = gp_preparing_new(profile->mover.grid, &profile->mover, recipe);
    if (!job) return GP_NO_MEMORY;
    enlist(profile);
    own->job = job;
  }
  gp_status status = gp_preparing_run(own->job, nodes);
  if (status == GP_OK) status = finish(profile, own->job);
  if (status != GP_LIMIT) drop_job(profile);
  return status;
}

gp_prepare_method gp_prepared_method(const gp_profile *profile) {
  if (gp_index_serves(profile->index)) return profile->index->method->name;
  return profile->landmarks ? GP_LANDMARKS_ONLY : GP_JUMPS;
}

// Searches stay exact without landmarks, so an edit need not fail for want of memory to mend them.
void gp_prepared_note_cells(gp_profiles *profiles) {
  for (gp_profile *profile = profiles->prepared, *next; profile; profile = next) {
    next = profile->preparation.next;
    if (profile->index &&
        profile->index->snapshot.fences.version != profile->mover.grid->fences.version)
      replace_tables(profile, profile->landmarks, NULL);
    if (profile->index) gp_index_catch_up(profile->index, profile->mover.grid);
    if (profile->landmarks &&
        !(gp_mover_catch_up(&profile->mover) && gp_landmarks_catch_up(profile->landmarks)))
      gp_unprepare(profile);
  }
}

void gp_prepared_note_links(gp_profiles *profiles, gp_cell a, gp_cell b) {
  for (gp_profile *profile = profiles->prepared, *next; profile; profile = next) {
    next = profile->preparation.next;
    replace_tables(profile, profile->landmarks, NULL);
    if (profile->landmarks && !gp_landmarks_heed_links(profile->landmarks, a, b))
      gp_unprepare(profile);
  }
}
