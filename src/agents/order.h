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

// A caller may end an order with any number from GP_OUTCOME_COUNT up, for outcomes of its own.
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
  GP_OUTCOME_COUNT
} gp_outcome;

// An agent's slot, with the slot's generation above it. 0 is nobody.
typedef uint64_t gp_id;

// Agents or cells. One alone, which is usual, needs no allocation.
typedef struct gp_roster {
  uint32_t count;
  union {
    uint64_t one;
    uint64_t *many;
  };
} gp_roster;

#define GP_FOREVER 1e300
#define GP_MAX_STEPS (1 << 27)

typedef struct gp_order {
  uint8_t kind, strategy;
  bool outside;       // go_to: the goal lies beyond the grid, and `cell` is the nearest to it
  gp_cell cell;       // go_to: the goal; step: the direction
  int32_t near;       // within, near or distance
  int32_t far;        // far or leash; GP_MAX_STEPS for no leash
  double amount;      // seconds, radius or lose_after; GP_FOREVER for no lose_after
  double timeout;     // GP_FOREVER for none
  gp_roster subjects; // targets, or a patrol's cells
  gp_roster watched;  // until_sees
} gp_order;

static inline gp_order gp_default_order(gp_order_kind kind) {
  return (gp_order){
      .kind = (uint8_t)kind, .far = GP_MAX_STEPS, .amount = GP_FOREVER, .timeout = GP_FOREVER};
}

static inline const uint64_t *gp_roster_items(const gp_roster *roster) {
  return roster->count > 1 ? roster->many : &roster->one;
}

static inline bool gp_order_pursues(const gp_order *order) { return order->kind >= GP_CHASE; }

static inline bool gp_order_needs_sight(const gp_order *order) {
  return order->kind == GP_CHASE && order->amount < GP_FOREVER;
}

#endif
