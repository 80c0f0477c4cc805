// Planning a whole route: a straight line where that is best, and else jump point search. A wary
// route is plain A* round all who stand and won't give way.
#pragma once

#include "agents/navigation/task.h"

extern const gp_job_steps gp_route_steps, gp_wary_steps, gp_flank_steps;

// Takes the straight line, if that is known to be a cheapest way.
bool gp_route_try_line(const gp_trip *trip);

// Whether a bystander bars a doorway on the route, in which case it becomes the obstacle.
bool gp_route_foresee_obstacle(const gp_trip *trip);
