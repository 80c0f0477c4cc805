// The two strategies that do not search: "greedy" and "wall".
#ifndef GP_INSTINCT_H
#define GP_INSTINCT_H

#include "agents/navigation/goal.h"

// Returns GP_STUCK, GP_BLOCKED, GP_LEASHED or no outcome.
gp_outcome gp_instinct_advance(gp_world *world, gp_agent *agent, const gp_goal *goal);

#endif
