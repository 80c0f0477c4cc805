// What each order makes an agent do when its step has ended.
#ifndef GP_CONDUCT_H
#define GP_CONDUCT_H

#include "agents/navigation/goal.h"

// Both return the order's outcome, if it has one. `goal` is set for orders from GP_FLEE on.
typedef struct gp_conduct {
  gp_outcome (*settle)(gp_world *world, gp_agent *agent, gp_goal *goal); // NULL if it never ends
  gp_outcome (*move)(gp_world *world, gp_agent *agent, const gp_goal *goal); // steps or rests
} gp_conduct;

extern const gp_conduct gp_stepping, gp_wandering, gp_fleeing, gp_going, gp_patrolling, gp_chasing,
    gp_following;

#endif
