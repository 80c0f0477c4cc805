// One run of `prepare`. It works on a copy of the grid, so edits may go on between its slices.
#pragma once

#include "search/prepare/index.h"

// NULL when memory runs out. The grid need not be the mover's, but must have the same size.
gp_preparing *gp_preparing_new(const gp_grid *grid, const gp_mover *mover, gp_recipe recipe);
void gp_preparing_free(gp_preparing *job);

gp_recipe gp_preparing_recipe(const gp_preparing *job);

// Works for about that many nodes. GP_LIMIT means that it can go on.
gp_status gp_preparing_run(gp_preparing *job, uint64_t nodes);

// After GP_OK, these hand over what it has made for the mover. Either may be NULL.
gp_landmarks *gp_preparing_take_landmarks(gp_preparing *job);
gp_index *gp_preparing_take_index(gp_preparing *job);
