// Answers "which way?" for an agent's goal, from a route, a flow or a walker's rule.
#pragma once

#include "agents/navigation/goal.h"
#include "agents/navigation/planner.h"

// The seconds for which an agent stands without a plan before it guesses its way.
#define GP_PLAN_PATIENCE 0.05

typedef struct gp_navigation {
  gp_surroundings around;
  gp_planner planner;
} gp_navigation;

// The navigators are the first member of the first member.
GP_INLINE gp_navigation *gp_navigation_of(const gp_trip *trip) {
  return (gp_navigation *)trip->navigators;
}

// Call gp_navigation_free even if this fails. The struct points into itself, so it must not move.
bool gp_navigation_init(gp_navigation *navigation, gp_store *store);
void gp_navigation_free(gp_navigation *navigation);
void gp_navigation_remove(gp_navigation *navigation, gp_agent *agent);

// Spends half of the budget on what is waiting, and keeps the rest for what this tick will ask.
void gp_navigation_begin_tick(gp_navigation *navigation, uint64_t budget);

// Agents whose layer has news since then replan, and keep walking meanwhile.
void gp_navigation_note_tolls(gp_navigation *navigation, uint64_t since);

// The trip must have taken aim.
gp_course gp_navigate(gp_trip *trip);

// Moves the trip's course into the lane that keeps it clear of others, on cells.
void gp_keep_to_lane(gp_trip *trip);

// Looks for a way round, for up to `scope` steps where the job is a short one. True if the agent's
// next cell has changed at once.
bool gp_seek_way_round(gp_trip *trip, gp_job job, int scope);

// The same for a lane round the next corner, where the queue ahead is moving.
bool gp_seek_berth(const gp_trip *trip);

// Looks for a way with a shorter queue, for a disc at the edge of a crowd.
void gp_seek_shorter_queue(gp_trip *trip);

// Looks for a whole route that avoids a bystander. True if its next cell has changed at once.
bool gp_seek_way_past(gp_trip *trip, const gp_agent *bystander);
