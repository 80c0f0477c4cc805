// What an agent does while its disc is held up: it looks for ways round, and tells a dead queue
// from a slow one.
#pragma once

#include "agents/movement/free/pilot.h"

// `elapsed` is the seconds since its last turn.
gp_move_result gp_endure_as_disc(gp_crowd *crowd, gp_trip *trip, float elapsed);

// Whether it has gone for so long without any gain that it should give up. The blocker may be NULL.
bool gp_disc_gets_nowhere(const gp_crowd *crowd, const gp_trip *trip, const gp_agent *blocker);
