// Chooses the next straight leg of a disc's trip.
#pragma once

#include "agents/movement/free/pilot.h"

// Finds its course and the next leg of that. The trip must have taken aim.
gp_course gp_pilot_plot(gp_crowd *crowd, gp_trip *trip, gp_heading_for *next);
