// The search for an agent's whole route. While someone stands in its way, the route is wary:
// it goes round all who stand and won't give way.
#include "agents/movement/cells/give_way.h"
#include "agents/movement/cells/jam.h"
#include "agents/navigation/route.h"

enum { NEAREST_SCAN_NODES = 32, CELLS_PER_NODE = 16, LONG_FAILURE_NODES = 1024 };

static gp_verdict judge_warily(void *context, gp_cell cell, gp_cost cost, gp_cost *estimate) {
  const gp_task *task = context;
  (void)cost, (void)estimate;
  return gp_is_barred(task->world, task->agent, cell) ? GP_REFUSE : GP_PASS;
}

// Without a way round, it keeps to the plain route, and may yet be let through.
static void give_up_wariness(gp_agent *agent) {
  agent->obstacle = 0;
  agent->tried_round = true;
}

static bool may_find_way_round(const gp_task *task, const gp_goal *goal) {
  const gp_world *world = task->world;
  const gp_impasse *impasse = &world->planner.impasse;
  if (impasse->obstacle == task->agent->obstacle && impasse->goal == goal->cell &&
      impasse->until > world->now)
    return false;
  for (uint32_t i = 0; i < world->map->targets.count; i++)
    if (!gp_is_barred(world, task->agent, world->map->targets.items[i])) return true;
  return false;
}

static bool list_targets(gp_task *task, const gp_goal *goal, uint64_t *allowance) {
  gp_map *map = task->world->map;
  gp_agent *agent = task->agent;
  gp_goals goals;
  if (!gp_goal_list(task->world, agent, goal, &goals)) return false;
  gp_charge(allowance, map->targets.count / CELLS_PER_NODE);
  if (!gp_targets_keep_reachable(map, agent->traits.profile, agent->cell)) return false;
  task->partial = map->targets.count == 0 || agent->order.outside;
  if (map->targets.count) return true;
  gp_charge(allowance, NEAREST_SCAN_NODES);
  return gp_targets_nearest(map, agent->traits.profile, goals);
}

static bool begin(gp_task *task, uint64_t *allowance) {
  gp_world *world = task->world;
  gp_agent *agent = task->agent;
  gp_goal goal;
  agent->outdated = true;
  if (agent->order.kind < GP_GO_TO || !gp_mover_of(agent)->ground[agent->cell] ||
      !gp_goal_of(world, agent, &goal) || !gp_got(world, list_targets(task, &goal, allowance)))
    return false;
  if (agent->obstacle && !may_find_way_round(task, &goal)) give_up_wariness(agent);
  if (!gp_task_begin(task, agent->obstacle ? GP_BY_ALL_STEPS : GP_BY_JUMPS)) return false;
  if (agent->obstacle) task->search.judge = judge_warily;
  gp_route_stamp(world, agent, &goal);
  gp_search_toward(&task->search, agent->cell, &world->map->targets, true);
  return true;
}

static gp_status run(gp_task *task, uint64_t *allowance) {
  gp_status status = gp_search_run(&task->search, allowance);
  gp_cost step = gp_entry_cost(gp_mover_of(task->agent), task->search.start, GP_EAST);
  if (status == GP_OK)
    gp_charge(allowance, task->search.bound / step / CELLS_PER_NODE); // to list it
  return status;
}

// Of several targets, the one that the route leads to is its quarry.
static void name_quarry(const gp_world *world, gp_agent *agent, gp_cell end) {
  gp_roster targets = gp_order_roster(&agent->order, GP_SUBJECTS);
  int least = INT32_MAX;
  for (uint32_t i = 0; i < targets.count; i++) {
    const gp_agent *target = gp_agent_with(world, targets.items[i]);
    if (!target) continue;
    int gap =
        gp_open_steps(gp_mover_of(agent), gp_rect_gap(gp_body_at(agent, end), gp_body_of(target)));
    if (gap < least) gp_goal_set_quarry(agent, target);
    least = GP_MIN(least, gap);
  }
}

static void finish(gp_task *task, gp_status status) {
  gp_world *world = task->world;
  gp_agent *agent = task->agent;
  bool wary = task->search.judge;
  if (wary && status == GP_UNREACHABLE) {
    if (task->search.expanded > LONG_FAILURE_NODES)
      world->planner.impasse = (gp_impasse){agent->obstacle, agent->route.aim, world->now + 2};
    give_up_wariness(agent);
    return;
  }
  if (status != GP_OK || !gp_route_adopt_found(world, agent, &task->search)) {
    gp_route_clear(agent);
    agent->held = -1; // it stands for the next search, so that this can't happen again
    return;
  }
  agent->partial = task->partial;
  if (agent->order.counts[GP_SUBJECTS] > 1 && gp_order_pursues(&agent->order) &&
      !gp_order_needs_sight(&agent->order))
    name_quarry(world, agent, task->search.found);
  if (wary) agent->tried_round = true;
  else gp_jam_foresee(world, agent);
}

const gp_job_steps gp_route_job = {begin, run, finish};
