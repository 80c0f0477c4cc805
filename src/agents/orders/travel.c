#include "agents/orders/travel.h"

#include "agents/movement/cells/step.h"
#include "agents/movement/cells/traffic.h"
#include "agents/movement/free/advance.h"
#include "agents/movement/free/placing.h"
#include "agents/navigation/distance.h"
#include "agents/orders/senses.h"

// A disc measures `within` as a real distance, not in steps, so its route is planned all the way to
// the goal.
void gp_aim_for(gp_actor *actor, gp_goal *goal, float within, gp_vector offset) {
  gp_trip *trip = &actor->walk.trip;
  goal->steps = (int32_t)GP_MIN(within, GP_SHORT_DISTANCE);
  if (gp_crowd_of(actor)) {
    const gp_mover *mover = gp_mover_of(trip->agent);
    gp_point at = gp_point_of(mover->grid, goal->cell);
    gp_position point = gp_moved((gp_position){at.x, at.y}, offset);
    gp_pilot *pilot = gp_pilot_of(trip->agent);
    pilot->approach = (gp_approach){point, within, false};
    goal->steps = goal->kind == GP_TARGET || within >= 1;
    if (goal->kind == GP_PLACE && !goal->steps) {
      gp_fit_point(trip->agent, &point);
      at = gp_anchor_of(mover, point);
      goal->cell = gp_cell_at(mover->grid, at.x, at.y);
    }
  }
  gp_set_goal(trip, goal);
}

void gp_halt(const gp_actor *actor) {
  gp_show_activity(actor->walk.trip.agent, GP_IDLE, 0);
  if (gp_crowd_of(actor)) gp_halt_disc(gp_crowd_of(actor), actor->walk.trip.agent);
}

double gp_stand(gp_actor *actor, double steps) {
  gp_halt(actor);
  return gp_rest(actor->walk.trip.store, actor->walk.trip.agent, steps);
}

// The agent may have been waiting since an earlier order, but each order waits GP_PATIENCE before
// it ends as blocked.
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

GP_INLINE gp_motion advance(gp_actor *actor) {
  gp_walk *walk = &actor->walk;
  if (!gp_crowd_of(actor)) return gp_advance(walk);
  return gp_pilot_advance(gp_crowd_of(actor), walk->traffic->navigation, &walk->trip, &walk->course,
                          &actor->orders->leg);
}

gp_outcome gp_follow_course(gp_actor *actor) {
  gp_walk *walk = &actor->walk;
  gp_agent *agent = walk->trip.agent;
  switch (walk->course.advice) {
  case GP_GO: return advance(actor) == GP_HELD_FAST ? blocked_in_time(actor) : GP_NO_OUTCOME;
  case GP_AWAIT_PLAN:
    gp_halt(actor);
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
  const gp_actor *actor;
  float distance;
  bool in_sight;
} reach;

// The fallback when there is no credit to measure a long distance: it uses the agent's own way, or
// navigation's short-range test at the end of that way.
static bool way_is_within(const gp_actor *actor, float distance) {
  const gp_trip *trip = &actor->walk.trip;
  const gp_route *route = &trip->own->route;
  bool may_have_ended = (route->current && !route->cells.count) ||
                        gp_trip_gap(trip, gp_body_of(trip->agent)) <= trip->own->goal.steps;
  return (!trip->several &&
          gp_way_is_within(&actor->walk.traffic->navigation->around.flows, trip, distance)) ||
         (may_have_ended && gp_trip_ends_at(trip, trip->agent->pose.cell));
}

bool gp_place_within(const gp_actor *actor, float distance) {
  const gp_trip *trip = &actor->walk.trip;
  if (trip->own->goal.outside) return false;
  if (distance <= GP_SHORT_DISTANCE) return gp_has_arrived(actor);
  if (gp_crowd_of(actor)) return gp_has_arrived(actor) || way_is_within(actor, distance);
  int steps = gp_steps_between(trip->store, trip->agent, gp_body_of(trip->agent), trip->aim_body,
                               (int)distance, GP_CHARGED);
  return steps == GP_UNMEASURED ? way_is_within(actor, distance) : steps <= (int)distance;
}

static bool is_within(void *context, const gp_agent *target) {
  const reach *test = context;
  const gp_trip *trip = &test->actor->walk.trip;
  int answer = gp_agents_are_within(trip->store, trip->agent, target, test->distance, GP_CHARGED);
  if (answer == GP_UNMEASURED)
    answer = target == trip->target && way_is_within(test->actor, test->distance);
  return answer && (!test->in_sight || gp_agent_sees(trip->store, trip->agent, target));
}

const gp_agent *gp_member_within(const gp_actor *actor, const gp_group *group, float distance,
                                 bool in_sight) {
  const gp_trip *trip = &actor->walk.trip;
  int gap =
      trip->store->map->grid.links.all.count ? GP_MAX_SIDE : GP_MIN((int)distance, GP_MAX_SIDE);
  if (trip->store->is_free) gap += gp_disc_margin(trip->store);
  reach test = {actor, distance, in_sight};
  return gp_group_find(trip->store, group, trip->agent, (gp_filter){gap, is_within, &test});
}
