// What the orders that go somewhere share: asking navigation for a course, and having it walked.
#ifndef GP_TRAVEL_H
#define GP_TRAVEL_H

#include "agents/orders/actor.h"

// Leaves the course in the actor's walk. The trip must have taken aim.
static inline void gp_set_course(gp_actor *actor) {
  actor->walk.course = gp_navigate(actor->walk.traffic->navigation, &actor->walk.trip);
}

// Gives GP_NO_WAY, GP_BLOCKED, GP_STUCK or no outcome. The agent's alarm is set in any case.
gp_outcome gp_follow_course(gp_actor *actor);

gp_outcome gp_travel(gp_actor *actor);

// Stands for the time of that many steps, and returns the seconds.
double gp_stand(gp_actor *actor, double steps);

// The nearest member that is within that many steps, and with `in_sight` seen too. NULL for none.
const gp_agent *gp_member_within(const gp_trip *trip, const gp_group *group, int steps,
                                 bool in_sight);

// The same for the targets of a trip that has taken aim.
GP_INLINE const gp_agent *gp_target_within(const gp_trip *trip, int steps) {
  bool may_be_near = trip->several || trip->store->map->grid.links.all.count ||
                     gp_trip_gap(trip, gp_body_of(trip->agent)) <= steps;
  return may_be_near ? gp_member_within(trip, &trip->own->goal.targets, steps, false) : NULL;
}

#endif
