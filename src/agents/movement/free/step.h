// Moves all discs on by one short step of time.
#pragma once

#include "agents/movement/free/crowd.h"

// The seconds that the next step may take, so that no disc skips over anything.
static inline float gp_longest_step(const gp_store *store) {
  return GP_LONGEST_MOVE / GP_MAX(gp_crowd_of(store)->fastest, GP_LONGEST_MOVE / GP_LONGEST_STEP);
}

// The clock must already be at the end of the step.
void gp_crowd_step(gp_store *store, float seconds);
