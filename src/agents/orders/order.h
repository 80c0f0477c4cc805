// What an agent can be told to do, and how that can end.
#ifndef GP_ORDER_H
#define GP_ORDER_H

#include "agents/navigation/navigator.h"

#define GP_MAX_PATROL UINT16_MAX

typedef enum gp_order_kind {
  GP_NO_ORDER,
  GP_WAIT,
  GP_STEP,
  GP_WANDER,
  GP_FLEE,
  GP_GO_TO,
  GP_PATROL,
  GP_CHASE,
  GP_FOLLOW,
  GP_AWAIT,
  GP_STEER
} gp_order_kind;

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
  GP_HEARD,
  GP_CUSTOM // defined by the host, which keeps the details
} gp_outcome;

// Times that are not given are GP_FOREVER. On cells, distances are whole numbers of steps.
typedef struct gp_order {
  gp_order_kind kind;
  gp_strategy strategy;
  double timeout;
  gp_group watched; // it ends on seeing one of these
  union {
    struct {
      double seconds;
    } wait;
    struct {
      int direction;
    } step;
    struct {
      gp_vector direction;
    } steer;
    struct {
      double radius;
      gp_cell centre; // 0 for where it begins
    } wander;
    struct {
      float distance;
    } flee;
    struct {
      gp_cell cell;
      gp_vector offset; // from its middle, in a free world
      float within;
      float speed_limit; // 0 for none
      uint16_t squad;    // those who share one, other than 0, may trade their places
      bool gathers;      // the squad is a cluster, in which one place is as good as another
      bool outside;      // the place lies beyond the grid, and `cell` is the nearest to it
    } go_to;
    struct {
      bool is_answered; // the answer is already there, so the order takes no time
      bool suspends;    // another order only suspends it, which is not reported
      bool resumes;     // it goes on with the time that a suspended one had left
    } await;
    struct {
      float within, leash; // GP_MAX_STEPS for no leash
      double lose_after;
      gp_cell post; // where the leash is tied; 0 for where it begins
      bool leads, flanks;
    } chase;
    struct {
      float near, far;
    } follow;
  };
  gp_group targets;
  bool listens;        // it ends on hearing a noise
  gp_id spared;        // an agent that it never displaces, or 0
  gp_waypoints points; // to patrol or to flee from
} gp_order;

// Whether a chase has to keep seeing its quarry.
static inline bool gp_chase_needs_sight(const gp_order *order) {
  return order->chase.lose_after < GP_FOREVER;
}

#endif
