// Preparing a profile, and keeping what that has made true through edits.
#ifndef GP_PREPARE_H
#define GP_PREPARE_H

#include "search/prepare/index.h"

// Works for about that many nodes, unless the profile is prepared so for the grid as it is.
// GP_LIMIT means that another call can go on. The profile then lives as long as the grid does.
gp_status gp_prepare(gp_profile *profile, gp_recipe recipe, uint64_t nodes);

static inline bool gp_is_same_recipe(gp_recipe a, gp_recipe b) {
  return a.method == b.method && a.memory == b.memory;
}

// Whether it is prepared so, and the grid has not been edited since.
bool gp_is_prepared(const gp_profile *profile, gp_recipe recipe);

// What its searches use now.
gp_prepare_method gp_prepared_method(const gp_profile *profile);

// Takes over tables for the grid as it is, and frees the former ones if they are others.
void gp_adopt_preparation(gp_profile *profile, gp_recipe recipe, gp_landmarks *landmarks,
                          gp_index *index);

// Frees all that preparing has made or begun, and with it maybe the profile.
void gp_unprepare(gp_profile *profile);

// Call one of these after each edit; the first serves for fences too. Landmarks remember every
// state of the grid that they were mended for. Mending them at once, and not at the next query,
// keeps queries from changing later routes.
void gp_prepared_note_cells(gp_profiles *profiles);
void gp_prepared_note_links(gp_profiles *profiles, gp_cell a, gp_cell b);

#endif
