#include "agents/navigation/planner.h"

#include <string.h>

#include "agents/navigation/flow.h"

enum { QUICK_NODES = 2048, LONGEST_SLICE = 512 };

static const gp_job_steps *const jobs[] = {NULL, &gp_route_job, &gp_detour_job, &gp_escape_job};
static const int lane_of[] = {0, GP_QUICK_LANE, GP_DETOUR_LANE, GP_ESCAPE_LANE};

void gp_planner_free(gp_world *world) {
  gp_planner *planner = &world->planner;
  for (gp_lane *lane = planner->lanes; lane < planner->lanes + GP_LANES; lane++) {
    if (lane->task) gp_search_free(&lane->task->search);
    gp_free(world->memory, lane->task);
    gp_free(world->memory, lane->queue.items);
  }
  if (planner->danger) {
    gp_search_free(&planner->danger->search);
    gp_profile_release(planner->danger->profile);
  }
  gp_free(world->memory, planner->danger);
  gp_hordes_disband(world, GP_FOREVER);
  gp_free(world->memory, planner->hordes.items);
}

void gp_planner_grant(gp_planner *planner, uint64_t budget) {
  planner->allowance = budget;
  planner->detour_allowance = budget / 8 + 1; // a jam can always use more, and gains little by it
  planner->slice = GP_MAX(GP_MIN(budget / 8, LONGEST_SLICE), 1);
}

void gp_planner_cancel(gp_agent *agent) {
  if (agent->job == GP_NO_JOB) return;
  agent->outdated |= agent->job != GP_DETOUR_JOB;
  agent->job = GP_NO_JOB;
  agent->ticket++;
}

static bool enqueue(gp_world *world, gp_lane *lane, const gp_agent *agent) {
  if (lane->head > lane->queue.count / 2) {
    lane->queue.count -= lane->head;
    memmove(lane->queue.items, lane->queue.items + lane->head,
            lane->queue.count * sizeof(gp_request));
    lane->head = 0;
  }
  return gp_got(world,
                GP_PUSH(world->memory, lane->queue, ((gp_request){agent->slot, agent->ticket})));
}

void gp_planner_request(gp_world *world, gp_agent *agent, gp_job job) {
  gp_planner_cancel(agent);
  if (enqueue(world, &world->planner.lanes[lane_of[job]], agent)) agent->job = (uint8_t)job;
}

bool gp_task_begin(gp_task *task, gp_method method) {
  const gp_profile *profile = task->agent->traits.profile;
  task->preparations = profile->preparations;
  if (!gp_got(task->world, gp_search_begin(&task->search, task->world->memory, profile, method)))
    return false;
  task->search.context = task;
  return true;
}

static bool is_wanted(const gp_agent *agent, uint16_t ticket) {
  return agent && agent->job != GP_NO_JOB && agent->ticket == ticket;
}

static bool is_busy(const gp_lane *lane) {
  return lane->task && is_wanted(lane->task->agent, lane->task->ticket);
}

static void end_task(gp_task *task) {
  gp_agent *agent = task->agent;
  task->agent = NULL;
  if (is_wanted(agent, task->ticket)) { // and not replaced by a further job
    agent->job = GP_NO_JOB;
    agent->ticket++;
  }
  if (gp_order_moves(&agent->order) && !agent->deferred) gp_rouse(task->world, agent);
}

// Begins the next request that is still wanted. False if there is none.
static bool begin_next(gp_world *world, gp_lane *lane, uint64_t *allowance) {
  while (lane->head < lane->queue.count) {
    if (!lane->task) lane->task = gp_alloc(world->memory, 1, sizeof *lane->task);
    if (!gp_got(world, lane->task)) return false;
    gp_request request = lane->queue.items[lane->head++];
    gp_task *task = lane->task;
    task->world = world;
    task->agent = gp_agent_in(world, request.slot);
    task->ticket = request.ticket;
    task->node_limit = UINT64_MAX;
    if (!is_busy(lane)) continue;
    gp_charge(allowance, 1);
    if (!gp_got(world, gp_profile_catch_up_all(task->agent->traits.profile)) ||
        !jobs[task->agent->job]->begin(task, allowance))
      end_task(task);
    return true;
  }
  return false;
}

// A search that proves long moves to the slow lane, or starts again there in its turn.
static void demote(gp_world *world, gp_lane *quick) {
  gp_lane *slow = &world->planner.lanes[GP_SLOW_LANE];
  gp_task *task = quick->task;
  if (!is_busy(slow) && slow->head == slow->queue.count) {
    quick->task = slow->task;
    slow->task = task;
    return;
  }
  if (!enqueue(world, slow, task->agent)) gp_planner_cancel(task->agent);
  task->agent = NULL;
}

// The tables that a paused search reads must be as current whether or not a query mended them.
static bool can_resume(gp_task *task) {
  gp_profile *profile = task->agent->traits.profile;
  return task->preparations == profile->preparations &&
         gp_got(task->world,
                task->search.method != GP_BY_JUMPS || gp_jumps_catch_up(&profile->jumps));
}

static void run_task(gp_world *world, gp_lane *lane, uint64_t *allowance) {
  gp_task *task = lane->task;
  if (!can_resume(task)) {
    gp_planner_cancel(task->agent);
    end_task(task);
    return;
  }
  const gp_job_steps *job = jobs[task->agent->job];
  gp_status status = job->run(task, allowance);
  gp_got(world, status != GP_NO_MEMORY);
  if (status == GP_LIMIT && task->search.expanded < task->node_limit) {
    if (lane == &world->planner.lanes[GP_QUICK_LANE] && task->search.expanded >= QUICK_NODES)
      demote(world, lane);
    return;
  }
  job->finish(task, status);
  end_task(task);
}

static bool serve_lane(gp_world *world, gp_lane *lane, uint64_t *allowance) {
  bool worked = false;
  while (*allowance && !world->failed) {
    if (!is_busy(lane) && !begin_next(world, lane, allowance)) break;
    worked = true;
    if (is_busy(lane)) run_task(world, lane, allowance);
  }
  return worked;
}

// Gives one slice to the lane or horde whose turn it is. False if that one had no work.
static bool serve_next(gp_world *world, uint64_t reserve) {
  gp_planner *planner = &world->planner;
  uint32_t turn = planner->turn = (planner->turn + 1) % (GP_LANES + planner->hordes.count);
  uint64_t granted = GP_MIN(planner->slice, planner->allowance - reserve);
  if (turn == GP_DETOUR_LANE) granted = GP_MIN(granted, planner->detour_allowance);
  uint64_t left = granted;
  bool worked = turn < GP_LANES
                    ? serve_lane(world, &planner->lanes[turn], &left)
                    : gp_horde_work(world, planner->hordes.items[turn - GP_LANES], &left);
  if (turn == GP_DETOUR_LANE) planner->detour_allowance -= granted - left;
  planner->allowance -= granted - left;
  world->stats.nodes += granted - left;
  return worked;
}

void gp_planner_run(gp_world *world, uint64_t reserve) {
  gp_planner *planner = &world->planner;
  uint32_t idle = 0;
  while (idle < GP_LANES + planner->hordes.count && planner->allowance > reserve && !world->failed)
    idle = serve_next(world, reserve) ? 0 : idle + 1;
}
