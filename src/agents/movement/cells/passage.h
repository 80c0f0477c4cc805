// Two teams share a passage that is one cell wide: they take turns, and one backs out if they meet.
#pragma once

#include "agents/movement/cells/stepper.h"

// Whether it should stay out of the passage just ahead, and leave its mouth to those coming out.
bool gp_must_keep_clear(const gp_trip *trip);

// Of two strangers who wait for each other, the one nearer to a place to stand aside takes a step
// toward it, and those behind it make room. True if that was this agent.
bool gp_back_off(const gp_trip *trip, const gp_agent *stranger);
