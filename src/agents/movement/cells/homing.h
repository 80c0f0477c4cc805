// Getting back to where an agent should be, with no route: after giving way, or out of a new wall.
#pragma once

#include "agents/movement/cells/stepper.h"

// Takes a step back to the place from which it was displaced, waits, or gives that place up.
void gp_go_home(const gp_trip *trip);

// Moves a body that an edit has walled over to the nearest free place, preferably one from which
// `aim` can be reached, unless that is 0. False if there is none near.
bool gp_unbury(const gp_trip *trip, gp_cell aim);
