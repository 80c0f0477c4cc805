// Taking the next step of a course among other agents: go, sidestep, ask for room, or wait.
#ifndef GP_TRAFFIC_H
#define GP_TRAFFIC_H

#include "agents/movement/cells/stepper.h"

// Takes the course's next cell, which must not be 0, or waits. It sets the agent's alarm.
gp_motion gp_advance(gp_walk *walk);

// The same for one step in a direction, with no way round.
gp_motion gp_advance_straight(gp_walk *walk, int direction);

#endif
