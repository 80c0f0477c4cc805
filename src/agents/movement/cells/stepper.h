// What movement on cells keeps for each agent.
#pragma once

#include "agents/movement/movement.h"

// One spell of waiting. Its other times count from `since`.
typedef struct gp_wait {
  double since;
  float counted;        // up to here, it has been added to the agent's progress
  float rests_until;    // 0 while it is not waiting
  float next_review;    // of the queue ahead
  uint32_t destination; // the low bits of the one that it waits to get to
  uint8_t detours;      // looked for so far
  uint8_t deferrals;    // turns given to others at this moment
  bool tried_wary;      // it has looked for a whole route round a bystander
  bool refused;         // a teammate had no room to give way
} gp_wait;

typedef struct gp_stepper {
  gp_manners manners;
  gp_wait wait;
  gp_id blocker;           // who last kept it from moving, until it moves
  gp_cell home;            // the place to go back to, or 0
  uint32_t backed_off_for; // the slot of the stranger for whom its last step made room
} gp_stepper;

typedef struct gp_traffic {

  bool *awaited;  // by cell: someone is waiting for the body whose corner is there to move on
  gp_cells walks; // scratch
} gp_traffic;

static_assert(GP_AFTER_NAVIGATOR + sizeof(gp_stepper) <= GP_AFTER_MOVEMENT, "it must fit");

GP_INLINE gp_traffic *gp_traffic_of(const gp_store *store) { return store->movement_state; }

GP_INLINE gp_stepper *gp_stepper_of(const gp_agent *agent) {
  return gp_record_of(agent, GP_AFTER_NAVIGATOR);
}

static inline double gp_waited(const gp_store *store, const gp_agent *agent) {
  const gp_wait *wait = &gp_stepper_of(agent)->wait;
  return wait->rests_until > 0 ? gp_clock(store) - wait->since + GP_INSTANT : 0;
}

// The time of its last progress. The earlier, the greater its right of way, so that nobody starves.
static inline double gp_stalled_since(const gp_agent *agent) {
  const gp_wait *wait = &gp_stepper_of(agent)->wait;
  double gained = gp_navigator_of(agent)->progress.gained;
  return wait->rests_until > 0 ? GP_MIN(gained, wait->since) : gained;
}

// Whether the other is on a trip, and has been held up for so much longer that it must not be
// set back.
static inline bool gp_is_senior(const gp_trip *trip, const gp_agent *other) {
  const gp_agent *agent = trip->agent;
  return other->stance.activity != GP_IDLE && gp_stalled_since(other) + 1 < gp_stalled_since(agent);
}

static inline bool gp_either_is_large(const gp_agent *a, const gp_agent *b) {
  return gp_size_of(a) + gp_size_of(b) > 2;
}

// Whether the other is waiting to step where the agent is.
static inline bool gp_is_head_on(const gp_agent *agent, const gp_agent *other) {
  return other->stance.wish &&
         gp_rect_overlap(gp_body_at(other, other->stance.wish), gp_body_of(agent));
}

// Whether the two are after the same agents.
static inline bool gp_share_quarry(const gp_trip *trip, const gp_agent *other) {
  return trip->own->goal.kind == GP_TARGET && gp_are_rivals(trip->agent, other);
}

static inline bool gp_may_move(const gp_trip *trip, const gp_agent *other) {
  return gp_yield_to_pursuer(trip->store, trip->agent, other) == GP_YIELDS;
}
