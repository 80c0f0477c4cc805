// Finds where to flee. It first counts the threat's steps to the cells around, then searches
// the cells that the agent reaches first for one that is far from the threat and leads on.
#include "agents/movement/cells/give_way.h"
#include "agents/navigation/route.h"
#include "agents/orders/orders.h"

// A way that goes on for BEYOND steps past safety counts as open. Short of that, a loop or a
// hall is worth OPEN_BONUS steps of dead end.
enum { BEYOND = 24, FARTHEST = 48, OPEN_BONUS = 12 };

static uint32_t danger_steps(const gp_danger *danger, gp_cell cell) {
  gp_cost cost = gp_search_cost(&danger->search, cell);
  return cost == GP_NO_COST ? danger->horizon : (uint32_t)(cost / GP_UNIT);
}

// To the nearest corner of the agent's body.
static uint32_t steps_from_threat(const gp_task *task, gp_cell cell) {
  const gp_danger *danger = task->world->planner.danger;
  gp_cell across = (gp_cell)gp_mover_of(task->agent)->size - 1;
  uint32_t steps = danger_steps(danger, cell);
  if (across == 0) return steps;
  gp_cell down = across * (gp_cell)task->world->map->grid.stride;
  const gp_cell corners[] = {cell + across, cell + down, cell + across + down};
  for (size_t i = 0; i < GP_COUNT(corners); i++)
    steps = GP_MIN(steps, danger_steps(danger, corners[i]));
  return steps;
}

static bool is_roomy(const gp_mover *mover, gp_cell cell) {
  if (mover->moves[cell] != GP_ALL_MOVES) return false;
  for (int direction = 1; direction < 8; direction += 2)
    if (mover->moves[gp_neighbour(mover->grid, cell, direction)] != GP_ALL_MOVES) return false;
  return true;
}

static bool leads_to_threat(const gp_task *task, gp_cell cell, int direction) {
  const gp_mover *mover = gp_mover_of(task->agent);
  uint32_t own = steps_from_threat(task, cell);
  for (int step = 0; step < 2 && mover->moves[cell] & gp_move_bit(direction); step++) {
    cell = gp_neighbour(mover->grid, cell, direction);
    if (steps_from_threat(task, cell) != own) return steps_from_threat(task, cell) < own;
  }
  return false;
}

// The far side of a loop, where two separate ways lead back to the threat.
static bool is_ridge(const gp_task *task, gp_cell cell) {
  unsigned moves = gp_mover_of(task->agent)->moves[cell];
  for (int direction = 0; direction < 8; direction += 2) {
    if (!leads_to_threat(task, cell, direction)) continue;
    if (leads_to_threat(task, cell, gp_turn(direction, 4))) return true;
    if (!(moves & gp_move_bit(direction + 1)) && leads_to_threat(task, cell, gp_turn(direction, 2)))
      return true;
  }
  return false;
}

static bool is_open_ground(const gp_task *task, gp_cell cell) {
  return is_roomy(gp_mover_of(task->agent), cell) || is_ridge(task, cell);
}

static void weigh(gp_task *task, gp_cell cell, uint32_t steps) {
  uint64_t score = steps + (steps >= (uint32_t)task->agent->order.near ? (uint64_t)1 << 32 : 0);
  if (score + OPEN_BONUS <= task->best_score) return;
  if (is_open_ground(task, cell)) score += OPEN_BONUS;
  if (score <= task->best_score) return;
  task->best_score = score;
  task->best_cell = cell;
}

static gp_verdict judge(void *context, gp_cell cell, gp_cost cost, gp_cost *estimate) {
  gp_task *task = context;
  const gp_danger *danger = task->world->planner.danger;
  uint32_t steps = steps_from_threat(task, cell);
  if (steps * (gp_cost)GP_UNIT <= cost || gp_is_barred(task->world, task->agent, cell))
    return GP_REFUSE;
  if (steps >= danger->horizon) return GP_ACCEPT;
  weigh(task, cell, steps);
  bool cramped = gp_mover_of(task->agent)->moves[cell] != GP_ALL_MOVES;
  *estimate = ((danger->horizon - steps) + cramped) * (gp_cost)GP_UNIT;
  return GP_PASS;
}

static bool survey(gp_task *task, const gp_goal *threat, uint32_t horizon) {
  gp_world *world = task->world;
  gp_profile *point = task->agent->traits.profile->point;
  if (!world->planner.danger) world->planner.danger = gp_alloc(world->memory, 1, sizeof(gp_danger));
  gp_danger *danger = world->planner.danger;
  if (!danger) return false;
  if (danger->profile == point && danger->threat == threat->cell && danger->horizon >= horizon &&
      danger->version == world->map->grid.version)
    return true;
  danger->threat = 0;
  if (!gp_search_begin(&danger->search, world->memory, point, GP_BY_ALL_STEPS)) return false;
  gp_profile_retain(point);
  gp_profile_release(danger->profile);
  danger->profile = point;
  danger->threat = threat->cell;
  danger->version = world->map->grid.version;
  danger->horizon = horizon;
  danger->complete = false;
  danger->search.counts_steps = true;
  danger->search.bound = horizon * (gp_cost)GP_UNIT;
  gp_search_start(&danger->search, threat->cell);
  return true;
}

static bool begin(gp_task *task, uint64_t *allowance) {
  (void)allowance;
  gp_agent *agent = task->agent;
  gp_goal threat;
  agent->outdated = true;
  if (!gp_goal_of(task->world, agent, &threat) || !gp_task_begin(task, GP_BY_ALL_STEPS))
    return false;
  // Rounding lets more agents share one survey.
  uint32_t gap = (uint32_t)gp_goal_gap(agent, &threat, gp_body_of(agent));
  uint32_t horizon =
      GP_MIN((uint32_t)agent->order.near + BEYOND, (GP_MAX(gap, agent->strayed) + FARTHEST) | 15);
  task->search.start = 0;
  gp_route_stamp(task->world, agent, &threat);
  return gp_got(task->world, survey(task, &threat, horizon));
}

static void start_search(gp_task *task) {
  gp_cell cell = task->agent->cell;
  task->best_score = 0;
  task->best_cell = cell;
  weigh(task, cell, steps_from_threat(task, cell));
  task->search.counts_steps = true;
  task->search.judge = judge;
  gp_search_start(&task->search, cell);
}

// Otherwise it is safe, or so far away by walking that it needs a wider survey.
static bool is_in_danger(gp_task *task) {
  gp_agent *agent = task->agent;
  const gp_danger *danger = task->world->planner.danger;
  gp_goal threat;
  uint32_t steps = agent->strayed = steps_from_threat(task, agent->cell);
  uint64_t drift =
      gp_goal_of(task->world, agent, &threat) ? threat.odometer - agent->route.odometer : 0;
  bool unreached = steps == danger->horizon;
  bool cut_off =
      unreached && gp_queue_floor(&danger->search.queue) < (steps - 2) * (gp_cost)GP_UNIT;
  if (cut_off || steps >= drift + (uint32_t)agent->order.near) {
    gp_got(task->world, gp_order_finish(task->world, agent, GP_SAFE));
    return false;
  }
  if (unreached) agent->strayed = GP_MIN(2 * steps, GP_MAX_STEPS);
  return !unreached;
}

static gp_status run(gp_task *task, uint64_t *allowance) {
  gp_danger *danger = task->world->planner.danger;
  if (!danger->complete) {
    gp_status status = gp_search_run(&danger->search, allowance);
    if (status == GP_NO_MEMORY) danger->threat = 0;
    if (status != GP_UNREACHABLE) return status;
    danger->complete = true;
  }
  if (!task->search.start && !is_in_danger(task)) return GP_START_BLOCKED;
  if (!task->search.start) start_search(task);
  gp_status status = gp_search_run(&task->search, allowance);
  return status == GP_LIMIT && task->search.found ? GP_OK : status;
}

// The route is marked partial where it ends in a dead end.
static void finish(gp_task *task, gp_status status) {
  bool trapped = status == GP_UNREACHABLE && !is_open_ground(task, task->best_cell);
  if (status == GP_UNREACHABLE) task->search.found = task->best_cell;
  if ((status == GP_OK || status == GP_UNREACHABLE) &&
      gp_route_adopt_found(task->world, task->agent, &task->search))
    task->agent->partial = trapped;
  else gp_route_clear(task->agent);
}

const gp_job_steps gp_escape_job = {begin, run, finish};
