// One step toward a goal, by a horde's scent, the agent's own route or its instinct.
#ifndef GP_TRAVEL_H
#define GP_TRAVEL_H

#include "agents/navigation/goal.h"

// Returns GP_NO_WAY, GP_BLOCKED, GP_LEASHED, GP_STUCK or no outcome.
gp_outcome gp_travel(gp_world *world, gp_agent *agent, const gp_goal *goal);

// Steps out of a wall that was dropped on the agent. `goal` may be NULL. False if it can't.
bool gp_travel_unbury(gp_world *world, gp_agent *agent, const gp_goal *goal);

// Leaves the cells that the agent means to enter in the world's scratch `cells`.
bool gp_travel_preview(gp_world *world, const gp_agent *agent);

#endif
