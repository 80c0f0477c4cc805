// Taking the next step of a course among other agents: go, sidestep, ask for room, or wait.
#pragma once

#include "agents/movement/cells/stepper.h"

// Takes the course's next cell, which must not be 0, or waits. It sets the agent's alarm.
gp_move_result gp_advance(gp_trip *trip);

// The same for one step in a direction, with no way round.
gp_move_result gp_advance_straight(gp_trip *trip, int direction);
