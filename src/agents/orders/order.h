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
  GP_FOLLOW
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
  GP_CUSTOM // the host's own, which it remembers itself
} gp_outcome;

// Times that are not given are GP_FOREVER.
typedef struct gp_order {
  gp_order_kind kind;
  gp_strategy strategy;
  double timeout;
  gp_group targets;
  gp_group watched; // it ends on seeing one of these
  union {
    struct {
      double seconds;
    } wait;
    struct {
      int direction;
    } step;
    struct {
      double radius;
    } wander;
    struct {
      int32_t distance;
    } flee;
    struct {
      gp_cell cell;
      int32_t within;
      float speed_limit; // 0 for none
      uint16_t squad;    // those who share one, other than 0, may trade their places
      bool gathers;      // the squad is a cluster, in which one place is as good as another
      bool outside;      // the place lies beyond the grid, and `cell` is the nearest to it
    } go_to;
    struct {
      gp_cell *points;
      uint32_t count;
    } patrol;
    struct {
      int32_t within, leash; // GP_MAX_STEPS for no leash
      double lose_after;
    } chase;
    struct {
      int32_t near, far;
    } follow;
  };
} gp_order;

#endif
