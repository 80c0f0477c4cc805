// A short search round standing agents, to any free cell that is further along the way.
// The longer an agent has been held up, the longer a way round it accepts.
#include "agents/movement/cells/give_way.h"
#include "agents/navigation/flow.h"
#include "agents/navigation/route.h"
#include "agents/store/occupancy.h"

enum { WINDOW = 24, LONGEST = 96, MOST_NODES = 4096 };

static gp_verdict judge(void *context, gp_cell cell, gp_cost cost, gp_cost *estimate) {
  const gp_task *task = context;
  (void)estimate;
  const gp_agent *other = gp_space_blocker(task->world, task->agent, cell);
  // Someone who is walking, further off, will be gone by the time it gets there.
  if (other) return gp_is_under_way(other) && cost > (gp_cost)2 * GP_UNIT ? GP_PASS : GP_REFUSE;
  return task->horde && task->horde->scent.strength[cell] >= task->best_score ? GP_ACCEPT : GP_PASS;
}

static void keep_free_targets(gp_world *world, const gp_agent *agent) {
  gp_cells *targets = &world->map->targets;
  uint32_t kept = 0;
  for (uint32_t i = 0; i < targets->count; i++)
    if (!gp_space_blocker(world, agent, targets->items[i]))
      targets->items[kept++] = targets->items[i];
  targets->count = kept;
}

// Lists the free cells round the goal, if it is near, and those a little further along the route.
static bool list_targets(gp_task *task, const gp_goal *goal, bool *goal_has_room) {
  gp_world *world = task->world;
  const gp_agent *agent = task->agent;
  gp_goals goals;
  world->map->targets.count = 0;
  if (agent->order.kind >= GP_GO_TO && goal->within <= WINDOW &&
      gp_goal_gap(agent, goal, gp_body_of(agent)) <= WINDOW + goal->within &&
      !gp_goal_list(world, agent, goal, &goals))
    return false;
  keep_free_targets(world, agent);
  *goal_has_room = world->map->targets.count > 0;
  for (uint32_t i = 1; !task->horde && i < GP_MIN(gp_route_left(agent), WINDOW); i++) {
    gp_cell cell = gp_route_ahead(agent, i);
    if (!gp_space_blocker(world, agent, cell) && !GP_PUSH(world->memory, world->map->targets, cell))
      return false;
  }
  return true;
}

static uint32_t slack_of(const gp_agent *agent, bool goal_has_room) {
  if (goal_has_room && agent->jammed) return LONGEST;
  double steps = 4 + 2 * gp_mover_of(agent)->size + 2 * agent->delay * agent->traits.speed;
  return (uint32_t)GP_MIN(steps, LONGEST);
}

static bool begin(gp_task *task, uint64_t *allowance) {
  gp_world *world = task->world;
  gp_agent *agent = task->agent;
  const gp_mover *mover = gp_mover_of(agent);
  const gp_cells *targets = &world->map->targets;
  gp_goal goal;
  bool goal_has_room;
  if (!gp_goal_of(world, agent, &goal)) return false;
  task->horde = gp_route_left(agent) ? NULL : gp_horde_of(world, agent, &goal);
  if (!gp_got(world, list_targets(task, &goal, &goal_has_room)) ||
      (!task->horde && !targets->count) || !gp_task_begin(task, GP_BY_ALL_STEPS))
    return false;
  gp_charge(allowance, 4);
  uint32_t slack = slack_of(agent, goal_has_room);
  gp_cost step = mover->prices[mover->ground[agent->cell]][0];
  if (task->horde) task->best_score = task->horde->scent.strength[agent->cell] + step * 2 / 5;
  task->node_limit = GP_MIN((uint64_t)slack * slack * 2, MOST_NODES);
  task->search.judge = judge;
  task->search.bound = slack * step + 1;
  gp_search_toward(&task->search, agent->cell, targets, !task->horde);
  return true;
}

static gp_status run(gp_task *task, uint64_t *allowance) {
  gp_goal goal;
  // The horde may have been disbanded since the last tick.
  if (task->horde && (!gp_goal_of(task->world, task->agent, &goal) ||
                      gp_horde_of(task->world, task->agent, &goal) != task->horde))
    return GP_UNREACHABLE;
  return gp_search_run(&task->search, allowance);
}

static bool splice(gp_task *task) {
  gp_world *world = task->world;
  gp_agent *agent = task->agent;
  gp_map *map = world->map;
  world->cells.count = 0;
  if (!gp_path_trace(&map->path, world->memory, &task->search, &map->cells) ||
      !gp_path_cells(&map->path, &map->grid, world->memory, &world->cells))
    return false;
  uint32_t steps = world->cells.count - 1, left = gp_route_left(agent), joins = 0;
  while (joins < left && gp_route_ahead(agent, joins) != task->search.found) joins++;
  for (uint32_t i = joins + 1; i < left; i++)
    if (!GP_PUSH(world->memory, world->cells, gp_route_ahead(agent, i))) return false;
  bool partial = agent->partial;
  if (!gp_route_adopt(world, agent)) return false;
  agent->partial = partial;
  agent->detour_steps = (uint8_t)GP_MIN(steps, UINT8_MAX);
  return true;
}

static void finish(gp_task *task, gp_status status) {
  gp_goal goal;
  if (status == GP_NO_MEMORY || !task->search.found || !gp_got(task->world, splice(task))) return;
  if (task->horde && gp_goal_of(task->world, task->agent, &goal))
    gp_route_stamp(task->world, task->agent, &goal);
}

const gp_job_steps gp_detour_job = {begin, run, finish};
