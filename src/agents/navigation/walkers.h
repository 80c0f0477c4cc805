// The two strategies that do not search: greedy best-first steps, and the wall follower.
#pragma once

#include "agents/navigation/trip.h"

// The free cell to step onto now, or 0. The caller must take that step. `*is_stuck` tells whether
// it is walled in or going in circles.
gp_cell gp_walker_next(const gp_trip *trip, bool *is_stuck);
