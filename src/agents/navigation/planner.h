// Shares each tick's budget of search work among the agents that wait for some.
#ifndef GP_PLANNER_H
#define GP_PLANNER_H

#include "agents/store/agent.h"
#include "search/search.h"

typedef struct gp_world gp_world;
typedef struct gp_horde gp_horde;

typedef struct gp_request {
  uint32_t slot;
  uint16_t ticket;
} gp_request;

// Each lane runs one search at a time. Long routes have their own, so short ones never queue
// behind them.
enum { GP_QUICK_LANE, GP_SLOW_LANE, GP_DETOUR_LANE, GP_ESCAPE_LANE, GP_LANES };

// A search in progress, and what its job needs to remember.
typedef struct gp_task {
  gp_world *world;
  gp_agent *agent; // NULL while the lane is idle
  uint16_t ticket;
  uint32_t preparations; // of the agent's profile, when the search began
  gp_search search;
  uint64_t node_limit;
  bool partial;
  const gp_horde *horde;
  uint64_t best_score;
  gp_cell best_cell;
} gp_task;

typedef struct gp_lane {
  GP_LIST(gp_request) queue;
  uint32_t head;
  gp_task *task;
} gp_lane;

// The steps from a threat to the cells around it, kept for the next agent that flees from it.
typedef struct gp_danger {
  gp_search search;
  gp_profile *profile;
  gp_cell threat;
  uint64_t version;
  uint32_t horizon;
  bool complete;
} gp_danger;

// The last long search for a way round a standing agent that found none.
typedef struct gp_impasse {
  gp_cell obstacle, goal;
  double until;
} gp_impasse;

typedef struct gp_planner {
  gp_lane lanes[GP_LANES];
  GP_LIST(gp_horde *) hordes;
  gp_danger *danger;
  gp_impasse impasse;
  uint64_t allowance, detour_allowance, slice;
  uint32_t turn;
} gp_planner;

// One kind of job. `begin` returns false if there is nothing to search for.
typedef struct gp_job_steps {
  bool (*begin)(gp_task *task, uint64_t *allowance);
  gp_status (*run)(gp_task *task, uint64_t *allowance);
  void (*finish)(gp_task *task, gp_status status);
} gp_job_steps;

extern const gp_job_steps gp_route_job, gp_detour_job, gp_escape_job;

void gp_planner_free(gp_world *world);
void gp_planner_grant(gp_planner *planner, uint64_t budget);

// Works until no job is left, or only `reserve` of the tick's allowance.
void gp_planner_run(gp_world *world, uint64_t reserve);

// Replaces the agent's job.
void gp_planner_request(gp_world *world, gp_agent *agent, gp_job job);
void gp_planner_cancel(gp_agent *agent);

// Begins the task's search for its agent.
bool gp_task_begin(gp_task *task, gp_method method);

// Takes work that is not a search's own off an allowance, as far as that goes.
static inline void gp_charge(uint64_t *allowance, uint64_t nodes) {
  *allowance -= GP_MIN(*allowance, nodes);
}

#endif
