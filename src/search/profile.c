#include "search/profile.h"

static gp_profile *find_or_add(gp_profile **list, const gp_grid *grid,
                               const gp_movement *movement) {
  gp_profile *profile = gp_alloc(grid->memory, 1, sizeof *profile);
  if (!profile) return NULL;
  gp_mover_init(&profile->mover, grid, movement);
  for (gp_profile *known = *list; known; known = known->next) {
    if (!gp_mover_same(&known->mover, &profile->mover)) continue;
    gp_free(grid->memory, profile);
    return gp_profile_retain(known);
  }
  gp_regions_init(&profile->regions, &profile->mover);
  profile->jumps.mover = &profile->mover;
  profile->point = profile;
  profile->list = list;
  profile->next = *list;
  *list = profile;
  return gp_profile_retain(profile);
}

gp_profile *gp_profile_get(gp_profile **list, const gp_grid *grid, const gp_movement *movement) {
  gp_profile *profile = find_or_add(list, grid, movement);
  if (!profile || profile->point->mover.size == 1) return profile;
  gp_movement one_cell = *movement;
  one_cell.size = 1;
  gp_profile *point = find_or_add(list, grid, &one_cell);
  if (!point) {
    gp_profile_release(profile);
    return NULL;
  }
  profile->point = point;
  return profile;
}

static void unlink_profile(const gp_profile *profile) {
  gp_profile **slot = profile->list;
  while (*slot != profile) slot = &(*slot)->next;
  *slot = profile->next;
}

static void destroy(gp_profile *profile) {
  unlink_profile(profile);
  gp_landmarks_free(profile->landmarks);
  gp_jumps_free(&profile->jumps);
  gp_regions_free(&profile->regions);
  gp_mover_free(&profile->mover);
  gp_free(profile->mover.grid->memory, profile);
}

void gp_profile_release(gp_profile *profile) {
  while (profile && --profile->references == 0) {
    gp_profile *point = profile->point == profile ? NULL : profile->point;
    destroy(profile);
    profile = point;
  }
}

void gp_profile_free_all(gp_profile **list) {
  for (gp_profile *profile = *list, *next; profile; profile = next) {
    next = profile->next;
    destroy(profile);
  }
}

bool gp_profile_refresh(gp_profile *profile) {
  if (!gp_mover_catch_up(&profile->point->mover) || !gp_mover_catch_up(&profile->mover))
    return false;
  gp_link_summary_catch_up(&profile->point->links, &profile->point->mover);
  gp_link_summary_catch_up(&profile->links, &profile->mover);
  profile->seen = profile->point->seen = profile->mover.grid->version;
  return true;
}

bool gp_profile_catch_up_all(gp_profile *profile) {
  return gp_profile_catch_up(profile) && gp_regions_catch_up(&profile->regions) &&
         gp_jumps_catch_up(&profile->jumps);
}

// So prepared profiles lie in an order that owes nothing to when others were collected.
static void move_to_front(gp_profile *profile) {
  unlink_profile(profile);
  profile->next = *profile->list;
  *profile->list = profile;
}

void gp_profile_set_landmarks(gp_profile *profile, gp_landmarks *landmarks) {
  gp_landmarks *former = profile->landmarks;
  if (landmarks) move_to_front(gp_profile_retain(profile));
  if (landmarks != former) gp_landmarks_free(former);
  profile->landmarks = landmarks;
  profile->preparations += landmarks != former;
  if (former) gp_profile_release(profile);
}

bool gp_profile_prepare(gp_profile *profile) {
  gp_landmarks *landmarks =
      gp_profile_catch_up_all(profile) ? gp_landmarks_new(&profile->regions) : NULL;
  if (landmarks) gp_profile_set_landmarks(profile, landmarks);
  return landmarks;
}

void gp_profile_mend_landmarks(gp_profile *list) {
  for (gp_profile *profile = list; profile; profile = profile->next) {
    if (!profile->landmarks) continue;
    if (gp_mover_catch_up(&profile->mover) && gp_landmarks_catch_up(profile->landmarks)) continue;
    // Searches stay exact without them, so the edit need not fail.
    gp_landmarks_free(profile->landmarks);
    profile->landmarks = NULL;
    profile->preparations++;
  }
}
