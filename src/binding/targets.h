// Reading whom or where an order names. Userdata left on the stack own the memory of the lists.
#ifndef GPL_TARGETS_H
#define GPL_TARGETS_H

#include "binding/world.h"

// An agent, a list of them, or { team = ... }, for the agent at `own_index`.
gp_group gpl_targets(lua_State *L, int own_index, int index, const char *name);

// The same, with points among them or in their place.
gp_group gpl_threats(lua_State *L, int own_index, int index, gp_waypoints *points);

// A point or a list of them, each of which may have a `pause` and a `face`.
gp_waypoints gpl_patrol_points(lua_State *L, const gpl_agent *agent, int index);

#endif
