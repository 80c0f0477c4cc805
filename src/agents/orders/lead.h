// Interception: where a chaser can meet a target that keeps its course.
#ifndef GP_LEAD_H
#define GP_LEAD_H

#include "agents/orders/actor.h"

// Updates the track, and gives the cell to make for. 0 where heading for the target itself is best.
gp_cell gp_meeting_point(const gp_trip *trip, const gp_agent *target, int within, gp_track *track);

#endif
