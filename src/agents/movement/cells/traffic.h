// Taking the next step of a course among other agents: go, sidestep, ask for room, or wait.
#ifndef GP_TRAFFIC_H
#define GP_TRAFFIC_H

#include "agents/movement/cells/stepper.h"

// The walk's course must have a next cell. The agent's alarm is set afterwards.
gp_motion gp_advance(gp_walk *walk);

// The same for one step in a direction, with no way round.
gp_motion gp_advance_straight(gp_walk *walk, int direction);

#endif
