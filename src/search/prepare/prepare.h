// Prepares a profile, and keeps its tables valid through edits.
#pragma once

#include "search/prepare/index.h"

// Does about `nodes` nodes' worth of work, unless gp_is_prepared already holds. GP_LIMIT means that
// another call can go on. A prepared profile lives as long as the grid does.
gp_status gp_prepare(gp_profile *profile, gp_recipe recipe, uint64_t nodes);

static inline bool gp_is_same_recipe(gp_recipe a, gp_recipe b) {
  return a.method == b.method && a.memory == b.memory;
}

// Whether it was prepared with this recipe, and no edit has mended its landmarks since.
bool gp_is_prepared(const gp_profile *profile, gp_recipe recipe);

// What its searches use now.
gp_prepare_method gp_prepared_method(const gp_profile *profile);

// Takes ownership of tables for the current grid, and frees any that they replace.
void gp_adopt_preparation(gp_profile *profile, gp_recipe recipe, gp_landmarks *landmarks,
                          gp_index *index);

// Frees the tables and any job, and releases the reference that kept the profile alive.
void gp_unprepare(gp_profile *profile);

// Call one of these after each edit; the first serves for fences too. Landmarks depend on every
// state of the grid that they were mended for, so they are mended at once. Mending them at the next
// query would let queries change later routes.
void gp_prepared_note_cells(gp_profiles *profiles);
void gp_prepared_note_links(gp_profiles *profiles, gp_cell a, gp_cell b);
