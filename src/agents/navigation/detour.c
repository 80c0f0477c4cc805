#include "agents/navigation/detour.h"

#include "agents/navigation/route.h"

enum { WINDOW = 24, MOST_NODES = 4096, STEPS_PER_GAIN = 12 };

static gp_verdict judge_detour(void *context, gp_trial *trial) {
  const gp_task *task = context;
  const gp_agent *other = gp_occupant(task->trip.store, task->trip.agent, trial->cell);
  // Someone who is walking, further off, will be gone by the time it gets there. Rivals who
  // counted on that would keep each other on the move.
  if (other)
    return other->stance.activity == GP_WALKING && trial->cost > 2 * task->detour.step &&
                   !gp_are_rivals(task->trip.agent, other)
               ? GP_PASS
               : GP_REFUSE;
  const gp_flow *flow = task->detour.flow;
  uint64_t worthwhile = task->detour.strength + trial->cost / STEPS_PER_GAIN;
  return flow && flow->scent.strength[trial->cell] >= worthwhile ? GP_ACCEPT : GP_PASS;
}

static gp_verdict judge_lane(void *context, gp_trial *trial) {
  enum { TOLL_STEPS = 4 };
  const gp_task *task = context;
  const gp_trip *trip = &task->trip;
  const gp_agent *other = gp_occupant(trip->store, trip->agent, trial->cell);
  if (other && !gp_is_held_up(other) && gp_is_barred(trip, trial->cell)) return GP_REFUSE;
  if (trip->own->request.job == GP_QUEUE_JOB
          ? other && other->stance.activity != GP_IDLE
          : gp_lanes_have_toll(&task->around->lanes, trip, trial->cell, trial->direction))
    trial->cost += TOLL_STEPS * task->detour.step;
  if (!task->detour.flow) return GP_PASS;
  uint64_t strength = task->detour.flow->scent.strength[trial->cell];
  if (strength >= task->detour.strength) return GP_ACCEPT;
  trial->estimate = task->detour.strength - strength;
  return GP_PASS;
}

// Lists the cells round the goal, if that is near.
static bool list_near_ends(const gp_trip *trip, int reach) {
  const gp_goal *goal = &trip->own->goal;
  gp_goals goals;
  trip->store->map->targets.count = 0;
  return goal->kind == GP_AWAY || goal->steps > WINDOW ||
         gp_trip_gap(trip, gp_body_of(trip->agent)) > reach + goal->steps ||
         gp_trip_list_ends(trip, &goals);
}

// Lists the free cells round a near goal, and those a little further along the route.
static bool list_free_cells(const gp_task *task, bool *goal_has_room) {
  const gp_trip *trip = &task->trip;
  gp_cells *targets = &trip->store->map->targets;
  if (!list_near_ends(trip, WINDOW)) return false;
  uint32_t end_count = targets->count, kept = 0;
  for (uint32_t i = 1; !task->detour.flow && i < GP_MIN(trip->own->route.cells.count, WINDOW); i++)
    if (!GP_PUSH(trip->store->memory, *targets, gp_route_ahead(&trip->own->route, i))) return false;
  *goal_has_room = false;
  for (uint32_t i = 0; i < targets->count; i++) {
    if (gp_occupant(trip->store, trip->agent, targets->items[i])) continue;
    targets->items[kept++] = targets->items[i];
    *goal_has_room |= i < end_count;
  }
  targets->count = kept;
  return true;
}

// Chooses between the flow and the route as the guide. An agent that follows a flow has no route,
// or only an earlier detour.
static void prepare(gp_task *task) {
  const gp_trip *trip = &task->trip;
  const gp_route *route = &trip->own->route;
  bool has_whole_route = route->cells.count && !(route->detouring && !route->after_detour);
  gp_cell here = trip->agent->pose.cell;
  const gp_flow *flow = has_whole_route ? NULL : gp_flow_of(&task->around->flows, trip);
  if (flow && !flow->scent.strength[here]) flow = NULL;
  task->detour = (gp_detour_task){flow, false, flow ? flow->scent.strength[here] : 0,
                                  gp_entry_cost(gp_mover_of(trip->agent), here, GP_EAST)};
}

static bool search(gp_task *task, uint64_t steps, uint64_t node_limit) {
  const gp_cells *targets = &task->trip.store->map->targets;
  if ((!task->detour.flow && !targets->count) || !gp_task_begin_search(task)) return false;
  task->node_limit = GP_MIN(node_limit, MOST_NODES);
  task->search.bound = steps * task->detour.step + 1;
  gp_search_toward(&task->search, task->trip.agent->pose.cell, targets, !task->detour.flow);
  return true;
}

static bool begin_detour(gp_task *task, uint64_t *allowance) {
  const gp_trip *trip = &task->trip;
  bool goal_has_room;
  prepare(task);
  gp_charge(allowance, 4);
  if (!gp_allocated(trip->store, list_free_cells(task, &goal_has_room))) return false;
  bool is_last_resort = goal_has_room && trip->agent->stance.activity == GP_JAMMED;
  uint64_t steps = is_last_resort ? GP_LONGEST_DETOUR : trip->own->request.scope;
  task->detour.strength += task->detour.step / 4;
  return search(task, steps, 2 * steps * steps);
}

static bool begin_lane(gp_task *task, uint64_t *allowance) {
  const gp_trip *trip = &task->trip;
  const gp_route *route = &trip->own->route;
  gp_cells *targets = &trip->store->map->targets;
  uint32_t scope = trip->own->request.scope;
  prepare(task);
  gp_charge(allowance, 4);
  targets->count = 0;
  bool ends_soon = task->detour.flow || route->cells.count <= scope;
  if (ends_soon && !gp_allocated(trip->store, list_near_ends(trip, (int)scope))) return false;
  if (task->detour.flow) {
    uint64_t top = task->detour.strength | GP_FLOW_COST_MASK;
    task->detour.strength = GP_MIN(task->detour.strength + scope * task->detour.step, top);
  } else if (route->cells.count) {
    gp_cell end = gp_route_ahead(route, GP_MIN(scope, route->cells.count) - 1);
    if (!gp_allocated(trip->store, GP_PUSH(trip->store->memory, *targets, end))) return false;
  }
  return search(task, 8 * (uint64_t)scope, 2 * (uint64_t)scope * scope);
}

static gp_status run(gp_task *task, uint64_t *allowance) {
  if (task->detour.has_lost_flow) return GP_START_BLOCKED;
  uint64_t granted = GP_MIN(*allowance, task->node_limit - task->search.expanded), left = granted;
  gp_status status = gp_search_run(&task->search, &left);
  *allowance -= granted - left;
  return status;
}

// Discs pass each other by steering, so only a clearly longer way counts as a different one.
// Finding one resets the backoff.
static bool is_another_way(const gp_task *task, uint32_t replaced) {
  enum { FURTHER = 5 };
  const gp_flow *flow = task->detour.flow;
  const uint64_t *strength = flow ? flow->scent.strength : NULL;
  uint64_t steps =
      flow ? (strength[task->search.found] - strength[task->search.start]) / task->detour.step
           : replaced;
  if (task->trip.navigators->cells.count < steps + FURTHER) return false;
  task->around->queue_search = (gp_backoff){0, 0};
  return true;
}

static gp_job finish(gp_task *task, gp_status status) {
  const gp_trip *trip = &task->trip;
  gp_route *route = &trip->own->route;
  const gp_cells *found = &trip->navigators->cells;
  if ((status != GP_OK && status != GP_LIMIT) || !task->search.found ||
      task->search.start != trip->agent->pose.cell || !gp_route_trace(trip, &task->search))
    return GP_NO_JOB;
  uint32_t replaced = task->detour.flow ? route->cells.count : 0;
  while (replaced < route->cells.count && gp_route_ahead(route, replaced++) != task->search.found)
    continue;
  uint32_t rest = route->cells.count - replaced;
  if (trip->own->request.job == GP_QUEUE_JOB && !is_another_way(task, replaced)) return GP_NO_JOB;
  if (!gp_route_splice(trip, replaced, found->items + 1, found->count - 1)) return GP_NO_JOB;
  route->after_detour = route->detouring ? GP_MIN(route->after_detour, rest) : rest;
  route->detouring = true;
  route->berth = (gp_berth){0};
  if (task->detour.flow) gp_route_stamp(trip);
  return GP_NO_JOB;
}

const gp_job_steps gp_detour_steps = {begin_detour, run, finish, judge_detour},
                   gp_lane_steps = {begin_lane, run, finish, judge_lane};
