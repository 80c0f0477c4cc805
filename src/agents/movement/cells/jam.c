#include "agents/movement/cells/jam.h"

#include "agents/movement/cells/step.h"
#include "agents/movement/cells/traffic.h"
#include "agents/navigation/route.h"
#include "agents/store/occupancy.h"

enum { LONGEST_QUEUE = 128, HORDE_QUEUE = 5, MOST_DOUBLINGS = 4, REVIEWS_PER_SECOND = 2 };

const gp_agent *gp_jam_head(const gp_world *world, const gp_agent *agent, double still_for) {
  const gp_agent *head = agent;
  for (int length = 0; length < LONGEST_QUEUE; length++) {
    head = gp_space_blocker(world, head, head->wish);
    if (!head || head->step_end + still_for > world->clock + GP_INSTANT) return NULL;
    if (head == agent) return head;
    // In a horde it takes the word of one further on, so that no review walks the whole queue.
    if (head->wish && !head->obstacle && (head->jammed || length >= HORDE_QUEUE) &&
        gp_shares_quarry(agent, head))
      return head->jammed ? head : NULL;
    if (!head->wish) return gp_is_under_way(head) ? NULL : head;
  }
  return head;
}

void gp_jam_foresee(gp_world *world, gp_agent *agent) {
  enum { LOOK_AHEAD = 48 };
  if (!agent->traits.solid || agent->tried_round) return;
  uint32_t count = GP_MIN(gp_route_left(agent), LOOK_AHEAD);
  for (uint32_t i = 0; i + 2 < count; i++) {
    gp_cell cell = gp_route_ahead(agent, i);
    if (!gp_is_doorway(gp_mover_of(agent), cell)) continue;
    const gp_agent *other = gp_space_blocker(world, agent, cell);
    if (!other || gp_order_moves(&other->order) || gp_shares_quarry(agent, other) ||
        !gp_is_barred(world, agent, cell))
      continue;
    agent->obstacle = other->cell;
    gp_planner_request(world, agent, GP_ROUTE_JOB);
    return;
  }
}

// A queue counts as moving unless all of it has stood for most of the agent's own wait.
static const gp_agent *standstill(const gp_world *world, const gp_agent *agent) {
  return gp_jam_head(world, agent, GP_MIN(agent->held, GP_PATIENCE) / 2);
}

// After 0, 1, 2, 4, 8 and 16 steps' time, then after every further 16.
static bool detour_is_due(const gp_agent *agent, const gp_agent *blocker) {
  int tries = agent->detours + (blocker->wish != 0 || gp_is_under_way(blocker));
  int steps =
      tries <= MOST_DOUBLINGS ? (1 << tries) / 2 : (tries - MOST_DOUBLINGS) << MOST_DOUBLINGS;
  // Of two who face each other only one goes round, or they would dance.
  if (blocker->wish == agent->cell && agent->slot < blocker->slot) steps += 3;
  return agent->held >= steps * gp_pace(agent) - 1e-4;
}

// Searches the whole map for a way round, if a bystander is at the head of the queue.
static bool try_wary_route(gp_world *world, gp_agent *agent, const gp_agent *blocker,
                           const gp_agent *head) {
  // Its own quarry is in its way only by standing at the far end of a link.
  bool bystander = !gp_shares_quarry(agent, head) ||
                   (gp_id_of(blocker) == agent->quarry && agent->order.near > 0);
  if (agent->tried_round || agent->order.kind < GP_GO_TO || !bystander) return false;
  if (head == agent && agent->slot < blocker->slot && agent->held < GP_PATIENCE / 2) return false;
  agent->obstacle = head == agent ? blocker->cell : head->cell;
  gp_planner_request(world, agent, GP_ROUTE_JOB);
  return true;
}

static bool is_blocked(const gp_world *world, const gp_agent *agent) {
  if (agent->order.kind == GP_FOLLOW || !agent->jammed || agent->held < GP_PATIENCE - 1e-4 ||
      world->clock - agent->began < GP_PATIENCE - 1e-4)
    return false;
  return agent->job == GP_NO_JOB || (agent->job == GP_DETOUR_JOB && agent->held > GP_PATIENCE + 1);
}

static void review(gp_world *world, gp_agent *agent, const gp_agent *blocker, bool has_room) {
  if (agent->held < GP_PATIENCE / 2 && !blocker->obstacle && gp_shares_quarry(agent, blocker))
    return;
  const gp_agent *head = standstill(world, agent);
  bool was_jammed = agent->jammed;
  agent->jammed = head && agent->held >= GP_PATIENCE / 2;
  if (!head || agent->job == GP_ROUTE_JOB || try_wary_route(world, agent, blocker, head)) return;
  if (agent->jammed && !was_jammed && has_room && !agent->job)
    gp_planner_request(world, agent, GP_DETOUR_JOB); // which may now be a long one
}

gp_outcome gp_jam_endure(gp_world *world, gp_agent *agent, gp_agent *blocker, bool has_room) {
  bool asked = false;
  if (!agent->job && !gp_is_between_cells(world, blocker) && detour_is_due(agent, blocker)) {
    if (agent->detours == INT8_MAX) { // start over, rather than overflow
      agent->held = GP_PATIENCE;
      agent->detours = MOST_DOUBLINGS;
    }
    if (++agent->detours > MOST_DOUBLINGS + 1) agent->tried_round = false;
    asked = has_room;
    if (asked) gp_planner_request(world, agent, GP_DETOUR_JOB);
  }
  // No short way leads round one who is not going anywhere.
  if (!agent->job && agent->detours == 1 && !gp_order_moves(&blocker->order) &&
      !gp_is_between_cells(world, blocker) && try_wary_route(world, agent, blocker, blocker)) {
    agent->deferred = false;
    asked = true;
  }
  if (asked && gp_defer(world, agent)) return GP_NO_OUTCOME;
  bool blocked = is_blocked(world, agent) && standstill(world, agent);
  int reviews = (int)GP_MIN(agent->held * REVIEWS_PER_SECOND, 1e6F);
  gp_crowd_wait(world, agent, blocker);
  if ((int)GP_MIN(agent->held * REVIEWS_PER_SECOND, 1e6F) != reviews)
    review(world, agent, blocker, has_room);
  return blocked ? GP_BLOCKED : GP_NO_OUTCOME;
}
