// What an agent does while it can neither step nor ask for way: it waits, looks for ever longer
// ways round, and in the end gives up.
#ifndef GP_JAM_H
#define GP_JAM_H

#include "agents/world/world.h"

// Follows who waits for whom. Returns the agent that holds them all up: the agent itself in a
// ring, and NULL where any of the queue has moved in the last `still_for` seconds.
const gp_agent *gp_jam_head(const gp_world *world, const gp_agent *agent, double still_for);

// Asks for a way round someone who stands in a doorway on its new route, without walking up.
void gp_jam_foresee(gp_world *world, gp_agent *agent);

// `has_room` tells whether any neighbouring cell is free. Returns GP_BLOCKED or no outcome.
gp_outcome gp_jam_endure(gp_world *world, gp_agent *agent, gp_agent *blocker, bool has_room);

#endif
