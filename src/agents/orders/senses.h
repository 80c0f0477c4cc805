// What an agent sees, and what that does to its order.
#ifndef GP_SENSES_H
#define GP_SENSES_H

#include "agents/world/world.h"

// Within its sight and its cone, with nothing opaque between.
bool gp_agent_sees(const gp_agent *agent, const gp_agent *other);

// The living agent of a roster that is nearest in a straight line, of all or of those in sight.
gp_agent *gp_nearest_of(const gp_world *world, const gp_agent *agent, gp_roster roster,
                        bool in_sight);

// Looks about at the world's clock. Returns GP_SPOTTED, GP_LOST or no outcome.
gp_outcome gp_look(gp_world *world, gp_agent *agent);

#endif
