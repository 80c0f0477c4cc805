// Giving an agent a goal, and what it keeps of its way when things change.
#pragma once

#include "agents/navigation/trip.h"

// Sets the goal, or clears it for NULL. What it knows of the way stays while that still helps, so
// that a host may send an agent to a moving place on every frame.
void gp_set_goal(gp_trip *trip, const gp_goal *goal);

// Sets the goal, and changes nothing else.
void gp_adopt_goal(const gp_trip *trip, const gp_goal *goal);

// Drops the route and progress. Call when the agent is placed, changes profile or is walled over.
void gp_forget_way(const gp_trip *trip);

// Leaves that many seconds out of the time since its last progress.
void gp_delay_progress(const gp_trip *trip, double seconds);

// Call when the agent comes to rest but keeps its goal.
void gp_pause_trip(const gp_trip *trip);
