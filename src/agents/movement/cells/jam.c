#include "agents/movement/cells/jam.h"

#include "agents/movement/cells/step.h"
#include "agents/navigation/progress.h"

#define REVIEW_SECONDS 0.5F
#define REFUSAL_SECONDS 5.0 // for which a teammate is asked again that had no room

enum { LONGEST_QUEUE = 128, HORDE_QUEUE = 5, MOST_DOUBLINGS = 4, DETOUR_SCOPE = 8 };
enum { FRIENDS_PATIENCE = 120 }; // seconds

// Whether the one that `waiter` waits for will never let it by.
static bool is_final(const gp_store *store, const gp_agent *waiter, const gp_agent *other) {
  return gp_holds_ground(store, waiter, other) ||
         (gp_stepper_of(waiter)->wait.refused && gp_waited(store, waiter) >= REFUSAL_SECONDS);
}

// Follows the wait-for graph from the agent. Returns whoever holds up a deadlocked queue, the agent
// itself for a deadlocked cycle, and NULL if any of the queue has lately moved or soon will.
static const gp_agent *head_of_dead_queue(const gp_trip *trip) {
  gp_store *store = trip->store;
  const gp_agent *agent = trip->agent, *waiter = agent;
  double still_since = gp_clock(store) - GP_MIN(gp_waited(store, agent), GP_PATIENCE) / 2;
  bool has_final_link = false;
  for (int length = 0;; length++) {
    const gp_agent *next = gp_occupant(store, waiter, waiter->stance.wish);
    if (!next || next->pose.move_end > still_since + GP_INSTANT) return NULL;
    bool final = is_final(store, waiter, next);
    has_final_link |= final;
    if (next == agent) return has_final_link ? agent : NULL;
    if (!next->stance.wish) return next->stance.activity == GP_IDLE && final ? next : NULL;
    // In a horde it reuses the verdict of an agent ahead, so that no review walks the whole queue.
    bool jammed = next->stance.activity == GP_JAMMED;
    if (length == LONGEST_QUEUE ||
        ((jammed || length >= HORDE_QUEUE) && gp_share_quarry(trip, next) &&
         !gp_navigator_of(next)->route.obstacle))
      return jammed ? next : NULL;
    waiter = next;
  }
}

// After 0, 1, 2, 4, 8 and 16 steps' time, then after every further 16.
static bool detour_is_due(const gp_trip *trip, const gp_agent *blocker) {
  const gp_agent *agent = trip->agent;
  int tries = gp_stepper_of(trip->agent)->wait.detours;
  int steps =
      tries <= MOST_DOUBLINGS ? (1 << tries) / 2 : (tries - MOST_DOUBLINGS) << MOST_DOUBLINGS;
  // Of two who face each other one waits longer, or both would dodge to the same side.
  if (blocker->stance.wish == agent->pose.cell && agent->slot < blocker->slot) steps += 3;
  return gp_waited(trip->store, agent) >= steps * gp_pace(agent);
}

static bool try_detour(gp_trip *trip, const gp_agent *blocker, bool has_room) {
  gp_wait *wait = &gp_stepper_of(trip->agent)->wait;
  if (trip->own->request.job || !detour_is_due(trip, blocker)) return false;
  if (wait->detours == UINT8_MAX) { // start over, rather than overflow
    wait->since = gp_clock(trip->store) - REFUSAL_SECONDS;
    wait->counted = wait->next_review = (float)REFUSAL_SECONDS;
    wait->detours = MOST_DOUBLINGS;
  }
  if (++wait->detours > MOST_DOUBLINGS + 1) wait->tried_wary = false;
  gp_activity ahead = blocker->stance.activity;

  if (gp_is_shuffling(trip) && ahead != GP_JAMMED &&
      !(ahead == GP_IDLE && is_final(trip->store, trip->agent, blocker)))
    return false;
  if (ahead == GP_WALKING || ahead == GP_WAITING) {
    if (wait->detours == 1) return gp_seek_berth(trip);
    // A way round a moving queue would only lead into the oncoming lane, or across the others'.
    bool has_lane = trip->own->in_traffic || trip->own->route.berth.corner;
    if (wait->detours == 2 && gp_share_quarry(trip, blocker)) return false; // too soon, in a horde
    if (has_lane && wait->detours <= MOST_DOUBLINGS) return false;
  }
  int scope = DETOUR_SCOPE << GP_MIN(wait->detours / 2, 2);
  return has_room && gp_seek_way_round(trip, GP_DETOUR_JOB, scope);
}

// Searches the whole map for a way round, if a bystander is at the head of the queue.
static bool try_wary_route(gp_trip *trip, const gp_agent *blocker, const gp_agent *head) {
  const gp_agent *agent = trip->agent;
  const gp_navigator *own = trip->own;
  // Its own quarry is in its way only by standing at the far end of a link.
  bool is_bystander = gp_is_pursuing(own, head)
                          ? head == blocker && own->goal.steps > 0
                          : !gp_share_quarry(trip, head == agent ? blocker : head);
  if (gp_stepper_of(trip->agent)->wait.tried_wary || !is_bystander) return false;
  if (head == agent && agent->slot < blocker->slot &&
      gp_waited(trip->store, agent) < GP_PATIENCE / 2)
    return false;
  gp_stepper_of(trip->agent)->wait.tried_wary = true;
  return gp_seek_way_past(trip, head == agent ? blocker : head);
}

// Checks the queue ahead for deadlock, and tries to get round it. True if it has found a way.
static bool review(gp_trip *trip, const gp_agent *blocker, bool has_room) {
  gp_agent *agent = trip->agent;
  gp_wait *wait = &gp_stepper_of(trip->agent)->wait;
  bool is_long = wait->counted >= GP_PATIENCE / 2 - 1e-4;
  wait->next_review = wait->counted + REVIEW_SECONDS - 1e-4F;
  if (!is_long && (blocker->stance.activity == GP_WALKING ||
                   (gp_share_quarry(trip, blocker) && !gp_navigator_of(blocker)->route.obstacle)))
    return false;
  const gp_agent *head = head_of_dead_queue(trip);
  bool was_jammed = agent->stance.activity == GP_JAMMED;
  gp_show_activity(agent, head && is_long ? GP_JAMMED : GP_WAITING, trip->course.next);
  if (!head || trip->own->request.job) return false;
  if (try_wary_route(trip, blocker, head)) return true;
  return is_long && !was_jammed && has_room && // a jammed agent's detour may be a long one
         gp_seek_way_round(trip, GP_DETOUR_JOB, DETOUR_SCOPE);
}

static bool is_held_fast(const gp_trip *trip) {
  double waited = gp_waited(trip->store, trip->agent);
  gp_job job = trip->own->request.job;
  return trip->agent->stance.activity == GP_JAMMED && waited >= GP_PATIENCE &&
         (!job || (job == GP_DETOUR_JOB && waited > GP_PATIENCE + 1)) && head_of_dead_queue(trip);
}

bool gp_is_getting_nowhere(const gp_trip *trip, const gp_agent *blocker) {
  const gp_agent *agent = trip->agent;
  const gp_progress *progress = &trip->own->progress;
  if (gp_is_going_in_circles(trip)) return true;
  if (progress->waited < GP_STRANGERS_PATIENCE) return false;
  bool is_friend = blocker && gp_are_friends(trip->store, agent, blocker);
  double slowness = 2 * GP_MAX(gp_pace(agent), blocker ? gp_pace(blocker) : 0);
  return progress->waited >
         (is_friend ? FRIENDS_PATIENCE : GP_STRANGERS_PATIENCE) * GP_MAX(slowness, 1);
}

gp_move_result gp_endure(gp_trip *trip, const gp_agent *blocker, bool has_room) {
  gp_wait *wait = &gp_stepper_of(trip->agent)->wait;
  if (try_detour(trip, blocker, has_room) ||
      (wait->counted >= wait->next_review && review(trip, blocker, has_room))) {
    gp_wake(trip->store, trip->agent);
    return GP_WAITED;
  }
  gp_wait_for(trip, blocker);
  return is_held_fast(trip) || gp_is_getting_nowhere(trip, blocker) ? GP_HELD_FAST : GP_WAITED;
}
