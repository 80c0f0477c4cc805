// Where a large body is involved, one step aside seldom makes room. So the agent squeezes some
// steps along its way in one move, and the teammates who stood there walk round it to free places.
#pragma once

#include "agents/movement/cells/stepper.h"
#include "agents/navigation/way.h"

// False, with nothing changed, if there was no room.
bool gp_squeeze(const gp_trip *trip, const gp_agent *blocker, const gp_way *way);
