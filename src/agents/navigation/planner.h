// Shares each tick's budget of search work among the agents and flows that need some.
#pragma once

#include "agents/navigation/task.h"

// Each queue runs one search at a time. Long routes have their own, so that short ones never wait
// behind them.
typedef enum gp_queue_name {
  GP_QUICK_ROUTES,
  GP_SLOW_ROUTES,
  GP_WARY_ROUTES,
  GP_DETOURS,
  GP_ESCAPES,
  GP_QUEUE_COUNT
} gp_queue_name;

typedef struct gp_ticket {
  uint32_t slot, number;
} gp_ticket;

typedef struct gp_job_queue {
  GP_LIST(gp_ticket) tickets;
  uint32_t head;
  gp_task *task; // NULL before the first
} gp_job_queue;

typedef struct gp_planner {
  gp_surroundings *around;
  uint32_t turn;
  gp_job_queue queues[GP_QUEUE_COUNT];
  uint64_t budget, allowance, detour_allowance; // of this tick, and what is left of it

} gp_planner;

void gp_planner_free(gp_planner *planner);
void gp_planner_grant(gp_planner *planner, uint64_t budget);

// Serves all in turn, until no work is left or only `reserve` of the tick's allowance.
void gp_planner_run(gp_planner *planner, uint64_t reserve);

// Replaces the agent's job, and does it at once as far as the budget allows.
void gp_planner_request(gp_planner *planner, const gp_trip *trip, gp_job job);

// Runs a flow's floods up to that level at once, as far as the budget allows.
void gp_planner_flood(gp_planner *planner, gp_flow *flow, int level);

// Call after flows have been pruned.
void gp_planner_forget_freed_flow(gp_planner *planner);

bool gp_queue_takes(gp_queue_name name, gp_job job);

// Whether the queue has a task in progress that its agent still wants.
bool gp_is_busy(const gp_job_queue *queue);

// NULL when memory runs out.
gp_task *gp_task_of(const gp_planner *planner, gp_job_queue *queue);

// Binds the task to the agent's present job, without beginning the search.
void gp_assign_task(gp_planner *planner, gp_task *task, gp_agent *agent);

static inline uint32_t gp_planner_backlog(const gp_planner *planner, gp_queue_name name) {
  return planner->queues[name].tickets.count - planner->queues[name].head;
}
