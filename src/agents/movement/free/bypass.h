// Leads a disc round the bystanders on its way.
#pragma once

#include "agents/movement/free/pilot.h"

// Where its way runs into any, this changes the next leg and keeps the way round in its route.
// `last` is the leg that ends the trip.
void gp_bypass(gp_crowd *crowd, gp_trip *trip, gp_course *course, gp_heading_for last,
               gp_heading_for *next);
