#include "agents/orders/travel.h"

#include "agents/movement/cells/step.h"
#include "agents/movement/cells/traffic.h"
#include "agents/orders/senses.h"

double gp_stand(gp_actor *actor, double steps) {
  gp_show_activity(actor->walk.trip.agent, GP_IDLE, 0);
  return gp_rest(actor->walk.trip.store, actor->walk.trip.agent, steps);
}

// A wait may outlast an order, but each order gets its own patience.
static gp_outcome blocked_in_time(const gp_actor *actor) {
  double age = gp_clock(actor->walk.trip.store) - actor->own->began;
  return age >= GP_PATIENCE - GP_INSTANT ? GP_BLOCKED : GP_NO_OUTCOME;
}

static gp_outcome stand_hemmed_in(gp_actor *actor) {
  const gp_trip *trip = &actor->walk.trip;
  gp_stand(actor, 0.5);
  bool is_long = gp_clock(trip->store) - trip->agent->pose.move_end >= GP_PATIENCE - GP_INSTANT;
  return is_long ? blocked_in_time(actor) : GP_NO_OUTCOME;
}

gp_outcome gp_follow_course(gp_actor *actor) {
  gp_walk *walk = &actor->walk;
  gp_agent *agent = walk->trip.agent;
  switch (walk->course.advice) {
  case GP_GO: return gp_advance(walk) == GP_HELD_FAST ? blocked_in_time(actor) : GP_NO_OUTCOME;
  case GP_AWAIT_PLAN:
    gp_show_activity(agent, GP_WALKING, 0);
    gp_rest(walk->trip.store, agent, GP_PLAN_PATIENCE / gp_pace(agent));
    return GP_NO_OUTCOME;
  case GP_HEMMED_IN: return stand_hemmed_in(actor);
  default: gp_stand(actor, 1); return walk->course.advice == GP_STAY ? GP_NO_WAY : GP_STUCK;
  }
}

gp_outcome gp_travel(gp_actor *actor) {
  gp_set_course(actor);
  return gp_follow_course(actor);
}

typedef struct reach {
  const gp_trip *trip;
  int steps;
  bool in_sight;
} reach;

static bool is_within(void *context, const gp_agent *target) {
  const reach *test = context;
  gp_store *store = test->trip->store;
  const gp_agent *agent = test->trip->agent;
  return gp_steps_between(store, agent, gp_body_of(agent), gp_body_of(target), test->steps) <=
             test->steps &&
         (!test->in_sight || gp_agent_sees(store, agent, target));
}

const gp_agent *gp_member_within(const gp_trip *trip, const gp_group *group, int steps,
                                 bool in_sight) {
  int gap = trip->store->map->grid.links.all.count ? GP_MAX_SIDE : GP_MIN(steps, GP_MAX_SIDE);
  reach test = {trip, steps, in_sight};
  return gp_group_find(trip->store, group, trip->agent, (gp_filter){gap, is_within, &test});
}
