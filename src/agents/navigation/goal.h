// Giving an agent a goal, and what it keeps of its way when things change.
#ifndef GP_GOAL_H
#define GP_GOAL_H

#include "agents/navigation/trip.h"

// Sets the goal, or clears it for NULL. What it knows of the way stays while that still helps, so
// that a host may send an agent to a moving place on every frame.
void gp_set_goal(gp_trip *trip, const gp_goal *goal);

// Sets the goal, and changes nothing else.
void gp_adopt_goal(const gp_trip *trip, const gp_goal *goal);

// It has been placed, given another profile or buried, so what it knew of its way no longer holds.
void gp_forget_way(const gp_trip *trip);

// That much time is not to count against it.
void gp_delay_progress(const gp_trip *trip, double seconds);

// It has come to rest, and keeps its goal.
void gp_pause_trip(const gp_trip *trip);

#endif
