// What an agent can be told to do, and how that can end.
#ifndef GP_ORDER_H
#define GP_ORDER_H

#include "grid/geometry.h"

// The kinds from GP_STEP on move the agent, and those from GP_GO_TO on follow routes.
typedef enum gp_order_kind {
  GP_NO_ORDER,
  GP_WAIT,
  GP_STEP,
  GP_WANDER,
  GP_FLEE,
  GP_GO_TO,
  GP_PATROL,
  GP_CHASE,
  GP_FOLLOW
} gp_order_kind;

typedef enum gp_strategy { GP_SHORTEST, GP_GREEDY, GP_WALL_HUGGING } gp_strategy;

typedef enum gp_outcome {
  GP_NO_OUTCOME,
  GP_ARRIVED,
  GP_NO_WAY,
  GP_BLOCKED,
  GP_LOST,
  GP_LEASHED,
  GP_GONE,
  GP_SAFE,
  GP_CORNERED,
  GP_DONE,
  GP_STUCK,
  GP_TIMEOUT,
  GP_SPOTTED,
  GP_STOPPED,
  GP_REPLACED,
  GP_CUSTOM // the caller's own, which it remembers itself
} gp_outcome;

// An agent's slot, with the slot's generation above it. 0 is nobody.
typedef uint64_t gp_id;

// Agents, or a patrol's cells.
typedef struct gp_roster {
  const uint64_t *items;
  uint32_t count;
} gp_roster;

enum { GP_SUBJECTS, GP_WATCHED }; // targets or cells, and `until_sees`

#define GP_FOREVER 1e300
#define GP_MAX_STEPS (1 << 27)
#define GP_MAX_PATROL UINT16_MAX

typedef struct gp_order {
  uint8_t kind, strategy;
  bool outside;   // go_to: the goal lies beyond the grid, and `cell` is the nearest to it
  gp_cell cell;   // go_to: the goal; step: the direction
  int32_t near;   // within, near or distance
  int32_t far;    // far or leash; GP_MAX_STEPS for no leash
  double amount;  // seconds, radius or lose_after; GP_FOREVER for none
  double timeout; // GP_FOREVER for none
  uint32_t counts[2];
  union {
    uint64_t one; // which is usual, and needs no allocation
    uint64_t *many;
  } rosters[2];
} gp_order;

static inline gp_order gp_default_order(gp_order_kind kind) {
  return (gp_order){
      .kind = (uint8_t)kind, .far = GP_MAX_STEPS, .amount = GP_FOREVER, .timeout = GP_FOREVER};
}

static inline gp_roster gp_order_roster(const gp_order *order, int which) {
  uint32_t count = order->counts[which];
  return (gp_roster){count > 1 ? order->rosters[which].many : &order->rosters[which].one, count};
}

static inline bool gp_order_moves(const gp_order *order) { return order->kind >= GP_STEP; }
static inline bool gp_order_pursues(const gp_order *order) { return order->kind >= GP_CHASE; }

static inline bool gp_order_has_targets(const gp_order *order) {
  return gp_order_pursues(order) || order->kind == GP_FLEE;
}

static inline bool gp_order_needs_sight(const gp_order *order) {
  return order->kind == GP_CHASE && order->amount < GP_FOREVER;
}

#endif
