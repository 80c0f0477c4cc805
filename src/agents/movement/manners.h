// What orders and both kinds of movement tell each other.
#ifndef GP_MANNERS_H
#define GP_MANNERS_H

#include "base/compiler.h"

// An order's policy for moving and giving way.
typedef struct gp_manners {
  float speed_limit; // 0 for none
  bool keeps_place;  // it walks back after it has been displaced
  bool firm;         // nobody displaces it
  bool keeps_to_way; // it takes no step but the one that it is given
} gp_manners;

typedef enum gp_motion { GP_MOVED, GP_WAITED, GP_HELD_FAST } gp_motion;

// The seconds for which an agent stands in a deadlocked queue before it counts as held fast.
#define GP_PATIENCE 2.0

// The same for an agent that makes no progress behind agents of other teams.
enum { GP_STRANGERS_PATIENCE = 15 };

#endif
