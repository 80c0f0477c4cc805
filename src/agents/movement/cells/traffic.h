// Getting one step further when others may be in the way.
#ifndef GP_CROWD_H
#define GP_CROWD_H

#include "agents/movement/cells/give_way.h"
#include "agents/navigation/flow.h"

#define GP_PATIENCE 2.0 // seconds without progress before an agent is blocked

// Takes the step, goes round, asks for way or waits. `horde` is NULL where it follows its route.
// Returns GP_BLOCKED, GP_LEASHED or no outcome.
gp_outcome gp_crowd_advance(gp_world *world, gp_agent *agent, const gp_goal *goal,
                            const gp_horde *horde, gp_cell next);

// Takes a free, legal step, unless that would strain the leash.
gp_outcome gp_crowd_stride(gp_world *world, gp_agent *agent, gp_cell next);

// Whether the blocker is about to act, in which case it will do so first and the agent after.
bool gp_crowd_let_act(gp_world *world, gp_agent *agent, const gp_agent *blocker);

// Has a standing agent that gives way make room, and takes the step if that is then free.
bool gp_crowd_push(gp_world *world, gp_agent *agent, gp_agent *blocker, const gp_way *way);

// Stands until the blocker, if there is one, may have moved.
void gp_crowd_wait(gp_world *world, gp_agent *agent, gp_agent *blocker);

#endif
