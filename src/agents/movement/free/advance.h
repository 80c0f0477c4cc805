// Sets a disc going on a leg of its trip.
#ifndef GP_FREE_ADVANCE_H
#define GP_FREE_ADVANCE_H

#include "agents/movement/free/pilot.h"

// Hands the leg to the disc, and sets the alarm for the agent's next turn.
gp_motion gp_pilot_advance(gp_crowd *crowd, gp_navigation *navigation, gp_trip *trip,
                           const gp_course *course, const gp_heading_for *next);

#endif
