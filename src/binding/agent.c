// An agent's methods, orders aside.
#include <math.h>
#include <string.h>

#include "agents/movement/cells/step.h"
#include "agents/navigation/navigation.h"
#include "agents/orders/senses.h"
#include "binding/world.h"

gp_agent *gpl_agent_body(lua_State *L, const gpl_agent *agent) {
  gp_agent *body =
      agent->world ? gp_agent_with(&gpl_world_body(L, agent->world)->core, agent->id) : NULL;
  if (!body) gpl_fail(L, "the agent has been removed; agent:exists() tells");
  return body;
}

const gpl_agent *gpl_fellow(lua_State *L, int index, const gpl_agent *own, const char *name) {
  const gpl_agent *other = gpl_check(L, index, GPL_AGENT, name);
  if (other->world != own->world) gpl_fail(L, "%s is an agent of another world", name);
  return other;
}

typedef struct subject {
  const gpl_agent *agent;
  gp_agent *body;
  gp_world *world;
  const gpl_grid *grid;
} subject;

GP_INLINE subject self(lua_State *L) {
  const gpl_agent *agent = gpl_check(L, 1, GPL_AGENT, NULL);
  gp_agent *body = gpl_agent_body(L, agent);
  return (subject){agent, body, &((gpl_world *)agent->world->body)->core, agent->world->grid};
}

static int agent_cell(lua_State *L) {
  subject me = self(L);
  return gpl_push_xy(L, me.grid->origin, gp_corner_of(me.body));
}

static int agent_position(lua_State *L) {
  subject me = self(L);
  double position[2];
  gp_walk_position(me.world, me.body, position);
  lua_pushnumber(L, position[0] + me.grid->origin.x);
  lua_pushnumber(L, position[1] + me.grid->origin.y);
  return 2;
}

static int agent_facing(lua_State *L) {
  const int16_t *facing = self(L).body->facing;
  gpl_push_number(L, (double)facing[0] / GP_FACING);
  gpl_push_number(L, (double)facing[1] / GP_FACING);
  return 2;
}

// The longer part becomes 1, as after a step.
static int agent_face(lua_State *L) {
  int16_t *facing = self(L).body->facing;
  double dx = gpl_number(L, 2, "dx", -GPL_ANY, GPL_ANY),
         dy = gpl_number(L, 3, "dy", -GPL_ANY, GPL_ANY);
  double longer = fmax(fabs(dx), fabs(dy));
  if (longer == 0) return 0; // toward a place under its own feet
  facing[0] = (int16_t)lround(dx / longer * GP_FACING);
  facing[1] = (int16_t)lround(dy / longer * GP_FACING);
  return 0;
}

static int agent_place(lua_State *L) {
  subject me = self(L);
  gp_point at;
  if (!gpl_cell(L, me.grid, 2, "x", "y", &at)) return gpl_refuse(L, "outside");
  return gpl_placing_result(L, gp_world_place(me.world, me.body, at));
}

static int agent_exists(lua_State *L) {
  lua_pushboolean(L, gpl_living(gpl_check(L, 1, GPL_AGENT, NULL)) != NULL);
  return 1;
}

static int agent_remove(lua_State *L) {
  const gpl_agent *agent = gpl_check(L, 1, GPL_AGENT, NULL);
  gpl_get_own(L, 1, GPL_AGENT_WORLD);
  gpl_get_own(L, -1, "agents");
  if (!gpl_living(agent)) return 0;
  subject me = self(L);
  lua_pushboolean(L, false); // and not nil, so that the list keeps its array
  lua_rawseti(L, -2, me.body->slot);
  gp_world_remove(me.world, me.body);
  return 0;
}

static int agent_sees(lua_State *L) {
  subject me = self(L);
  const gp_agent *other = gpl_living(gpl_fellow(L, 2, me.agent, "other"));
  lua_pushboolean(L, other && gp_agent_sees(me.body, other));
  return 1;
}

static int agent_last_seen(lua_State *L) {
  subject me = self(L);
  if (gpl_fellow(L, 2, me.agent, "other")->id == me.body->quarry)
    return gpl_push_xy(L, me.grid->origin, gp_point_of(&me.grid->map.grid, me.body->last_seen));
  lua_pushnil(L);
  return 1;
}

static int agent_route(lua_State *L) {
  gpl_room room = {0};
  subject me;
  do {
    me = self(L);
    if (!gp_travel_preview(me.world, me.body)) gpl_out_of_memory(L);
  } while (!gpl_make_room(L, &room, me.world->cells.count * sizeof(gp_cell)));
  uint32_t count = me.world->cells.count;
  if (count) memcpy(room.block, me.world->cells.items, count * sizeof(gp_cell));
  return gpl_push_points(L, me.grid, room.block, count);
}

static int agent_order(lua_State *L) {
  const gp_agent *body = gpl_living(gpl_check(L, 1, GPL_AGENT, NULL));
  lua_pushstring(L, body ? gpl_order_names[body->order.kind] : NULL);
  return 1;
}

void gpl_push_outcome(lua_State *L, int index, gp_outcome outcome) {
  if (outcome == GP_CUSTOM) gpl_get_own(L, index, GPL_AGENT_OUTCOME);
  else lua_pushstring(L, gpl_outcome_names[outcome]);
}

static int agent_outcome(lua_State *L) {
  const gp_agent *body = gpl_living(gpl_check(L, 1, GPL_AGENT, NULL));
  gpl_push_outcome(L, 1, body ? (gp_outcome)body->outcome : GP_NO_OUTCOME);
  return 1;
}

// body_size(agent), which is no method so that `size` stays free for the user's own field.
static int body_size(lua_State *L) {
  lua_pushinteger(L, gp_mover_of(self(L).body)->size);
  return 1;
}

const luaL_Reg gpl_agent_functions[] = {{"body_size", body_size}, {NULL, NULL}};

const luaL_Reg gpl_agent_methods[] = {{"cell", agent_cell},
                                      {"position", agent_position},
                                      {"facing", agent_facing},
                                      {"face", agent_face},
                                      {"place", agent_place},
                                      {"exists", agent_exists},
                                      {"remove", agent_remove},
                                      {"sees", agent_sees},
                                      {"last_seen", agent_last_seen},
                                      {"route", agent_route},
                                      {"order", agent_order},
                                      {"outcome", agent_outcome},
                                      {NULL, NULL}};
