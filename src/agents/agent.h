// One agent's state.
#ifndef GP_AGENT_H
#define GP_AGENT_H

#include "agents/order.h"
#include "search/profile.h"

// What the host may set.
typedef struct gp_traits {
  gp_profile *profile;
  double speed;
  float sight, cone_cosine; // of half the cone
  uint32_t team;            // 0 for none
  bool solid, anchored;
} gp_traits;

// How an agent's last attempt to get somewhere went. It outlasts the order.
typedef enum gp_gait {
  GP_WALKING,
  GP_HELD_UP, // by another agent
  GP_RESTING, // where it wants to be
  GP_STRANDED // as near as it can get
} gp_gait;

typedef enum gp_job { GP_NO_JOB, GP_ROUTE_JOB, GP_DETOUR_JOB, GP_ESCAPE_JOB } gp_job;

typedef struct gp_route {
  gp_cells cells;   // the first is where it began
  uint32_t next;    // the index of the cell to enter next
  uint32_t version; // the low bits of the grid's, when it was last known to be cheapest
  gp_cell aim;      // where the goal was; 0 once that no longer says anything
  uint32_t odometer; // the targets', at that time
} gp_route;

// The whole memory of the strategies that do not search.
typedef struct gp_instinct {
  gp_cell aim;
  gp_cell mark, mark_aim; // a place to recognise, and where the goal was then
  uint32_t steps;
  uint8_t heading, mark_heading, repeats;
} gp_instinct;

typedef struct gp_agent {
  gp_traits traits;
  gp_cell cell, from; // it holds `cell` from the moment it leaves `from`
  double step_end;
  float step_time;
  uint32_t odometer; // steps taken; a teleport counts as GP_TELEPORT
  uint32_t slot, generation; // an odd generation is alive

  uint8_t gait, job;
  uint8_t failed_detours;
  bool partial : 1;   // the route only comes as near as it can
  bool detouring : 1; // the route goes round a crowd
  bool homesick : 1;  // it was displaced while standing, and means to return to `home`
  bool thinking : 1;  // it waits for another agent to move first
  bool deferred : 1;  // it has already let the planner go first for this step
  uint32_t ticket;    // of its job
  uint32_t blocker;   // a slot
  gp_cell wish;       // the cell that it was kept from
  gp_cell obstacle;   // while someone stands here, its routes go round standing agents
  float delay;        // seconds lately spent held up
  float detour_in;    // seconds more to be held up before it looks for a way round again
  float patience;     // seconds more to be held up before it asks whether it is blocked

  gp_order order;
  double began;
  union {
    gp_route route;
    gp_instinct instinct;
  };

  gp_id quarry; // the agent last chased or spotted
  gp_cell last_seen, home;
  float unseen; // seconds after `began` at which it last saw the quarry
  uint32_t strayed; // at least its steps from home
  uint32_t patrol_hash, patrol_index;
  uint32_t outcome;
  uint32_t pursuers;
  float facing[2];
  uint32_t older, newer;         // in spawn order; free slots chain through `newer`
  uint32_t block_previous, block_next; // among the agents of one block of cells
} gp_agent;

#define GP_TELEPORT (1U << 16)

static inline gp_id gp_id_of(const gp_agent *agent) {
  return (uint64_t)agent->generation << 32 | agent->slot;
}

static inline const gp_mover *gp_mover_of(const gp_agent *agent) {
  return &agent->traits.profile->mover;
}

static inline gp_rect gp_body_at(const gp_agent *agent, gp_cell cell) {
  return gp_body(gp_mover_of(agent)->grid, cell, gp_mover_of(agent)->size);
}

static inline gp_rect gp_body_of(const gp_agent *agent) { return gp_body_at(agent, agent->cell); }

#endif
