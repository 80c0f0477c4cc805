// The order to go round a list of points.
#include "agents/orders/travel.h"
#include "base/random.h"

#define SHORTEST_PAUSE 1e-4 // seconds; less than this is rounding error

static void head_for(gp_actor *actor, uint32_t index) {
  const gp_waypoints *points = &actor->own->order.points;
  if (index >= points->count) index = 0;
  actor->own->recall.patrol_index = (uint16_t)index;
  const gp_waypoint *point = &points->items[index];
  gp_aim_for(actor, &(gp_goal){.kind = GP_PLACE, .cell = point->cell},
             (gp_arrival){0, point->offset, point->pause == 0 && points->count > 1});
  gp_trip_aim(&actor->trip);
}

static void head_for_next(gp_actor *actor) {
  actor->own->recall.paused = 0;
  actor->own->state.patrol.is_pausing = false;
  head_for(actor, actor->own->recall.patrol_index + 1U);
}

// A patrol of the same points as the last one resumes where that left off, even within a pause.
static void start(gp_actor *actor) {
  const gp_waypoints *points = &actor->own->order.points;
  gp_recall *recall = &actor->own->recall;
  uint64_t hash = 0;
  for (uint32_t i = 0; i < points->count; i++) hash = gp_hash(hash, points->items[i].cell);
  bool resumes = recall->patrol_hash == (uint32_t)hash;
  if (!resumes) recall->paused = 0;
  head_for(actor, resumes ? recall->patrol_index : 0);
  recall->patrol_hash = (uint32_t)hash;
}

// Counts the time that it has stood on its point, and gives what is left of the pause.
static double pause_left(gp_actor *actor) {
  gp_assignment *own = actor->own;
  const gp_waypoint *point = &own->order.points.items[own->recall.patrol_index];
  double age = gp_clock(actor->trip.store) - own->began;
  if (own->state.patrol.is_pausing)
    own->recall.paused += (float)(age - own->state.patrol.paused_at);
  own->state.patrol.paused_at = age;
  own->state.patrol.is_pausing = true;
  gp_face(actor, (gp_position){point->face[0], point->face[1]});
  return point->pause - own->recall.paused;
}

static gp_outcome settle(gp_actor *actor) {
  gp_trip_aim(&actor->trip);
  if (!gp_has_arrived(actor)) actor->own->state.patrol.is_pausing = false;
  for (uint32_t left = actor->own->order.points.count;
       left && gp_has_arrived(actor) && pause_left(actor) < SHORTEST_PAUSE; left--)
    head_for_next(actor);
  return GP_NO_OUTCOME;
}

// A point that other agents block is skipped for this round.
static gp_outcome move(gp_actor *actor) {
  const gp_trip *trip = &actor->trip;
  bool is_there = gp_has_arrived(actor);
  double left = is_there ? pause_left(actor) : 0;
  if (left >= SHORTEST_PAUSE) {
    gp_halt(&actor->trip);
    gp_wake_by(&trip->store->schedule, trip->agent->slot, gp_clock(trip->store) + left);
    return GP_NO_OUTCOME;
  }
  if (!is_there) gp_set_course(actor);
  gp_outcome outcome = is_there ? GP_BLOCKED : gp_follow_course(actor);
  if (outcome != GP_BLOCKED) return outcome;
  head_for_next(actor);
  gp_stand(&actor->trip, 1);
  return GP_NO_OUTCOME;
}

static const gp_member state[] = {GP_STATE(patrol.paused_at), GP_STATE(patrol.is_pausing), {0}};

const gp_order_class gp_patrol_class = {
    .state = state, .goals = 1 << GP_PLACE, .start = start, .settle = settle, .move = move};
