// Parts the discs that a step has left overlapping, by position-based dynamics.
#pragma once

#include "agents/movement/free/crowd.h"

// A disc's marks for one step.
enum { GP_MOVED_ITSELF = 1, GP_DEFLECTED = 2, GP_JUST_DEFLECTED = 4 };

// Afterwards no two overlap by more than a twentieth of their radii's sum, unless they did before.
void gp_solve_contacts(gp_crowd *crowd, float step);
