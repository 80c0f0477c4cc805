// Knockback: a disc glides in a straight line until its time is up or something stops it.
#pragma once

#include "agents/movement/free/crowd.h"

// It replaces a knockback in progress. False, with nothing changed, when memory runs out.
bool gp_knock_disc(gp_store *store, gp_agent *agent, gp_vector by, double seconds);

void gp_advance_knocks(gp_crowd *crowd, double seconds);
