// Turns a disc's intent into the velocity that it wishes for, about ten times a second.
#pragma once

#include "agents/movement/free/crowd.h"

// Within this distance, a disc is on the point that it stops at.
#define GP_ON_THE_POINT 1e-4F

// `step` is the seconds of the step that follows.
void gp_steer(gp_crowd *crowd, uint32_t index, float step);
