// Shared by the orders that travel: getting a course from navigation, and handing it to movement.
#ifndef GP_TRAVEL_H
#define GP_TRAVEL_H

#include "agents/movement/free/legs.h"
#include "agents/orders/actor.h"

// Sets a goal of a place or of targets, to be met within that distance. In a free world, the place
// lies at `offset` from the middle of the goal's cell.
void gp_aim_for(gp_actor *actor, gp_goal *goal, float within, gp_vector offset);

// Whether it has reached its GP_PLACE goal. Call gp_trip_aim first.
static inline bool gp_has_arrived(const gp_actor *actor) {
  const gp_trip *trip = &actor->walk.trip;
  return gp_crowd_of(actor) ? gp_is_at_point(gp_crowd_of(actor), trip)
                            : gp_trip_ends_at(trip, trip->agent->pose.cell);
}

// Stores the next course in `actor->walk`. Call gp_trip_aim first.
static inline void gp_set_course(gp_actor *actor) {
  gp_navigation *navigation = actor->walk.traffic->navigation;
  actor->walk.course = gp_crowd_of(actor) ? gp_pilot_plot(gp_crowd_of(actor), navigation,
                                                          &actor->walk.trip, &actor->orders->leg)
                                          : gp_navigate(navigation, &actor->walk.trip);
}

// Gives GP_NO_WAY, GP_BLOCKED, GP_STUCK or no outcome. The agent's alarm is set in any case.
gp_outcome gp_follow_course(gp_actor *actor);

// gp_set_course, and then gp_follow_course.
gp_outcome gp_travel(gp_actor *actor);

// Comes to rest, and sets no alarm.
void gp_halt(const gp_actor *actor);

// Stands for the time of that many steps, and returns the seconds.
double gp_stand(gp_actor *actor, double steps);

// Gives a disc's agent a turn within that many seconds, but not before the disc has moved.
static inline void gp_wake_in(const gp_actor *actor, double seconds) {
  gp_schedule *schedule = &actor->walk.trip.store->schedule;
  gp_wake_by(schedule, actor->walk.trip.agent->slot,
             schedule->clock + GP_MAX(seconds, GP_LONGEST_STEP / 2));
}

// As gp_has_arrived, for the distance that the order gave, which may be a long one.
bool gp_place_within(const gp_actor *actor, float distance);

// The nearest member that is within that distance, and with `in_sight` seen too. NULL for none.
const gp_agent *gp_member_within(const gp_actor *actor, const gp_group *group, float distance,
                                 bool in_sight);

// As gp_member_within, for the trip's targets. Call gp_trip_aim first.
GP_INLINE const gp_agent *gp_target_within(const gp_actor *actor, float distance) {
  const gp_trip *trip = &actor->walk.trip;
  int slack = trip->store->is_free ? gp_disc_margin(trip->store) : 0;
  bool may_be_near = trip->several || trip->store->map->grid.links.all.count ||
                     (float)(gp_trip_gap(trip, gp_body_of(trip->agent)) - slack) <= distance;
  return may_be_near ? gp_member_within(actor, &trip->own->goal.targets, distance, false) : NULL;
}

#endif
