// Giving and ending orders, and the limits that any order may have.
#ifndef GP_ORDERS_H
#define GP_ORDERS_H

#include "agents/world/world.h"

// Whether the agent is already carrying out this very order.
bool gp_order_is_running(const gp_agent *agent, const gp_order *order, const gp_roster rosters[2]);

// Replaces the agent's order. It copies the rosters, and ignores those inside `order`.
// These two return false, and change nothing, when memory runs out.
bool gp_order_give(gp_world *world, gp_agent *agent, const gp_order *order,
                   const gp_roster rosters[2]);
bool gp_order_finish(gp_world *world, gp_agent *agent, gp_outcome outcome);

// Ends the order without an outcome or an event.
void gp_order_drop(gp_world *world, gp_agent *agent);

// Forgets its route or its instinct's memory, and what held it up.
void gp_order_forget_way(gp_agent *agent);

void gp_order_set_deadline(gp_world *world, const gp_agent *agent);

// The outcome with which the order's timers have ended it by that moment, if they have.
gp_outcome gp_order_expiry(const gp_agent *agent, double moment);

#endif
