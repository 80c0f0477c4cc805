// What an agent does while it can't move: it looks for ways round, and tells a dead queue from a
// slow one.
#pragma once

#include "agents/movement/cells/stepper.h"

// `has_room` tells whether any cell beside the agent is free.
gp_move_result gp_endure(gp_trip *trip, const gp_agent *blocker, bool has_room);

// Whether it has waited or walked for so long without any gain that it should give up.
bool gp_is_getting_nowhere(const gp_trip *trip, const gp_agent *blocker);
