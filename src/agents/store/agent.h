// One agent's state.
#ifndef GP_AGENT_H
#define GP_AGENT_H

#include "agents/orders/order.h"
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
  gp_cells cells;
  uint32_t next; // the index of the cell to enter next; the agent stands on the one before
  // How things stood when it was planned:
  uint32_t version;  // the low bits of the grid's
  gp_cell aim;       // the goal
  uint32_t odometer; // the targets'
} gp_route;

// The whole memory of the strategies that do not search.
typedef struct gp_instinct {
  gp_cell aim, came_from;
  gp_cell mark, mark_aim; // a place to recognise, and where the goal was then
  uint32_t steps;
  uint8_t heading, mark_heading, repeats;
} gp_instinct;

typedef struct gp_agent {
  gp_traits traits;
  gp_cell cell, from; // it holds `cell` from the moment it leaves `from`
  double step_end;
  float step_time;
  uint32_t odometer;         // steps taken; a teleport counts as GP_TELEPORT
  uint32_t slot, generation; // an odd generation is alive

  uint8_t gait, job;
  uint8_t detour_steps; // how many of its route's next steps go round a crowd
  uint8_t detours : 7;  // tried since it last moved
  uint8_t parked : 1;   // a follower has stepped out of a doorway
  uint16_t ticket;      // of its job
  uint16_t round;       // the last in which it acted
  gp_cell wish;         // the cell that it is being kept from
  gp_cell obstacle;     // while someone stands here, its routes go round standing agents
  float held;           // seconds waited since it last moved; below 0, it may not guess its way
  float delay;          // seconds lately spent held up; walking wears it off

  gp_order order;
  double began;
  union {
    gp_route route;
    gp_instinct instinct; // while its order has a strategy that does not search
  };

  gp_id quarry; // the agent last chased or spotted
  gp_cell last_seen, home;
  // These two serve whichever order it has, to keep an agent small.
  float sighted;    // chase: seconds after `began` at which it last saw the quarry; follow: above 0
                    // once it has rested
  uint32_t strayed; // chase: at least its steps from home; flee: from the threat; step: whether it
                    // has; follow: the leader's odometer when it last rested
  uint16_t patrol_hash, patrol_index;
  uint32_t pursuers : 21;
  uint32_t outdated : 1;    // the route was not planned for this order
  uint32_t partial : 1;     // the route only comes as near as it can
  uint32_t homesick : 1;    // it was displaced while standing, and means to return to `home`
  uint32_t deferred : 1;    // it has already let the planner go first for this step
  uint32_t tried_round : 1; // it has searched for any way round since it last moved
  uint32_t jammed : 1;      // nobody ahead of it is getting anywhere
  uint32_t leaps : 1;       // its step has no cells in between to draw
  uint32_t outcome : 4;
  int16_t facing[2];                   // the longer part is GP_FACING
  uint32_t waiter;                     // the slot of an agent to wake when it moves
  uint32_t older, newer;               // in spawn order; free slots chain through `newer`
  uint32_t block_previous, block_next; // among the agents of one block of cells
} gp_agent;

_Static_assert(sizeof(gp_agent) <= 240, "an agent and its alarms must fit in 256 bytes");
_Static_assert(GP_CUSTOM < 16, "an outcome must fit its field");

#define GP_TELEPORT (1U << 16)
#define GP_FACING 30000

static inline void gp_face(gp_agent *agent, int dx, int dy) {
  agent->facing[0] = (int16_t)(gp_sign(dx) * GP_FACING);
  agent->facing[1] = (int16_t)(gp_sign(dy) * GP_FACING);
}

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

static inline gp_point gp_corner_of(const gp_agent *agent) {
  return gp_point_of(gp_mover_of(agent)->grid, agent->cell);
}

// The time of a straight step on plain ground, by which an agent paces its waiting.
static inline double gp_pace(const gp_agent *agent) {
  return agent->traits.speed > 0 ? 1 / agent->traits.speed : 1;
}

#endif
