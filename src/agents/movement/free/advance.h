// Sets a disc going on a leg of its trip.
#pragma once

#include "agents/movement/free/pilot.h"

// Hands the leg to the disc, and sets the alarm for the agent's next turn.
gp_move_result gp_pilot_advance(gp_trip *trip);
