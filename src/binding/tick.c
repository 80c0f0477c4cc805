// The parts of a tick, for the Lua layer to put together: only Lua can resume a script that
// yields. A script may close the world at any point, after which these all do nothing.
#include <string.h>

#include "agents/orders/orders.h"
#include "binding/world.h"

static gpl_world *open_self(lua_State *L) {
  const gpl_handle *handle = gpl_check(L, 1, GPL_WORLD, NULL);
  return gpl_open_world(handle) ? gpl_world_body(L, handle) : NULL;
}

// The same, leaving the world's agents as the second value on the stack.
static gpl_world *open_self_with_agents(lua_State *L) {
  gpl_check(L, 1, GPL_WORLD, NULL);
  lua_settop(L, 1);
  gpl_get_own(L, 1, "agents");
  return open_self(L);
}

// begin_tick(world, dt) gives the world's own table.
static int begin_tick(lua_State *L) {
  gpl_world *world = gpl_world_body(L, gpl_check(L, 1, GPL_WORLD, NULL));
  gpl_number(L, 2, "dt", 0, GPL_ANY);
  if (world->ticking)
    gpl_fail(
        L,
        "tick cannot be called inside a tick of the same world; in a script, use me:wait(seconds)");
  world->ticking = true;
  world->resumed = world->event_count = world->next_event = world->next_ready = 0;
  lua_getuservalue(L, 1);
  return 1;
}

// advance(world, dt) moves the agents, and tells whether there are events.
static int advance(lua_State *L) {
  gpl_world *world = open_self(L);
  if (!world) return 0;
  if (!gp_world_tick(&world->core, gpl_number(L, 2, "dt", 0, GPL_ANY))) gpl_out_of_memory(L);
  world->event_count = world->core.events.count;
  lua_pushboolean(L, world->event_count > 0);
  return 1;
}

static int push_entry(lua_State *L, gp_event event) {
  const gpl_grid *grid = ((gpl_handle *)lua_touserdata(L, 1))->grid;
  gpl_push_xy(L, grid->origin, gp_point_of(&grid->map.grid, event.cell));
  lua_getuservalue(L, 1);
  (void)lua_rawgeti(L, -1, 1);
  gpl_get_own(L, -1, "terrains");
  (void)lua_rawgeti(L, -1, event.terrain);
  lua_replace(L, -4);
  lua_pop(L, 2);
  return 4;
}

static int push_finish(lua_State *L, gp_event event) {
  lua_pushstring(L, gpl_order_names[event.order]);
  if (event.outcome != GP_CUSTOM) {
    lua_pushstring(L, gpl_outcome_names[event.outcome]);
    return 3;
  }
  gpl_get_own(L, 1, "outcomes");
  (void)lua_rawgeti(L, -1, event.tag);
  lua_remove(L, -2);
  return 3;
}

// next_event(world) gives an agent and x, y, terrain, or an agent and order, outcome.
static int next_event(lua_State *L) {
  gpl_world *world = open_self_with_agents(L);
  while (world && world->next_event < world->event_count) {
    gp_event event = world->core.events.items[world->next_event++];
    if (!gp_agent_with(&world->core, event.agent)) continue;
    gpl_push_agent(L, 2, &world->core, event.agent);
    return event.cell ? push_entry(L, event) : push_finish(L, event);
  }
  return 0;
}

// next_ready(world) gives an agent whose script may go on, whom it met, and its outcome.
static int next_ready(lua_State *L) {
  gpl_world *world = open_self_with_agents(L);
  while (world && world->next_ready < world->event_count) {
    gp_event event = world->core.events.items[world->next_ready++];
    const gp_agent *body = gp_agent_with(&world->core, event.agent);
    if (event.cell || !body || body->order.kind != GP_NO_ORDER) continue;
    lua_settop(L, 2);
    (void)lua_rawgeti(L, 2, body->slot);
    gpl_agent *agent = gpl_check(L, 3, GPL_AGENT, "agent");
    if (!agent->awaits || agent->retired || agent->resumed_in == world->core.ticks) continue;
    gp_outcome outcome = agent->overruled ? GP_REPLACED : (gp_outcome)body->outcome;
    bool names_other = outcome == GP_SPOTTED || (outcome == GP_ARRIVED && agent->has_list);
    agent->awaits = false;
    agent->resumed_in = world->core.ticks;
    world->resumed++;
    gpl_push_agent(L, 2, &world->core, names_other ? body->quarry : 0);
    gpl_push_outcome(L, 3, outcome);
    return 3;
  }
  return 0;
}

// end_tick(world, outcomes) drops the events that this tick has dealt with.
static int end_tick(lua_State *L) {
  gpl_world *world = open_self(L);
  if (!world) return 0;
  world->ticking = false;
  gp_event *events = world->core.events.items;
  uint32_t count = world->event_count;
  if (count == 0) return 0;
  luaL_checktype(L, 2, LUA_TTABLE);
  for (uint32_t i = 0; i < count; i++) {
    if (events[i].outcome != GP_CUSTOM) continue;
    lua_pushnil(L);
    lua_rawseti(L, 2, events[i].tag);
  }
  world->core.events.count -= count;
  world->event_count = 0;
  memmove(events, events + count, world->core.events.count * sizeof *events);
  return 0;
}

// bind(agent, coroutine) makes it the agent's script, and tells whether it may run now. If not,
// it is ready when the order that the agent got meanwhile has ended.
static int bind(lua_State *L) {
  gpl_agent *agent = gpl_check(L, 1, GPL_AGENT, NULL);
  const gp_agent *body = gpl_living(agent);
  if (!body) return 0;
  agent->script = lua_tothread(L, 2);
  agent->retired = false;
  agent->awaits = agent->overruled && body->order.kind != GP_NO_ORDER;
  gpl_open_world(agent->world)->resumed += !agent->awaits;
  lua_pushboolean(L, !agent->awaits);
  return 1;
}

// retire(agent) ends its script's order, and gives the world's own table.
static int retire(lua_State *L) {
  gpl_agent *agent = gpl_check(L, 1, GPL_AGENT, NULL);
  gp_agent *body = gpl_living(agent);
  if (body && agent->awaits && !agent->overruled &&
      !gp_order_finish(&gpl_world_body(L, agent->world)->core, body, GP_STOPPED))
    gpl_out_of_memory(L);
  agent->retired = true;
  agent->awaits = agent->overruled = false;
  gpl_get_own(L, 1, GPL_AGENT_WORLD);
  lua_getuservalue(L, -1);
  return 1;
}

// awaits(agent) tells whether its script has yielded for an order.
static int awaits(lua_State *L) {
  lua_pushboolean(L, ((gpl_agent *)gpl_check(L, 1, GPL_AGENT, NULL))->awaits);
  return 1;
}

// unbind(agent, coroutine)
static int unbind(lua_State *L) {
  gpl_agent *agent = gpl_check(L, 1, GPL_AGENT, NULL);
  if (agent->script != lua_tothread(L, 2)) return 0;
  agent->script = NULL;
  agent->awaits = false;
  return 0;
}

// stop_when(agent, stays) gives its order's function, and whether its script gave that order.
// After giving nil, it counts the agent as taken off the world's `asking`, unless `stays`.
static int stop_when(lua_State *L) {
  gpl_agent *agent = gpl_check(L, 1, GPL_AGENT, NULL);
  const gp_agent *body = gpl_living(agent);
  if (!body || body->order.kind == GP_NO_ORDER || !agent->has_stop_when) {
    agent->is_asked = lua_toboolean(L, 2);
    lua_pushnil(L);
    gpl_set_own(L, 1, GPL_AGENT_STOP_WHEN);
    return 0;
  }
  gpl_get_own(L, 1, GPL_AGENT_STOP_WHEN);
  lua_pushboolean(L, agent->awaits && !agent->overruled);
  return 2;
}

// traceback(message, coroutine), which needs no debug library in the host.
static int traceback(lua_State *L) {
  lua_State *thread = lua_tothread(L, 2);
  luaL_traceback(L, thread ? thread : L, luaL_checkstring(L, 1), thread ? 0 : 2);
  return 1;
}

const luaL_Reg gpl_tick_functions[] = {
    {"begin_tick", begin_tick}, {"advance", advance},   {"next_event", next_event},
    {"next_ready", next_ready}, {"end_tick", end_tick}, {"bind", bind},
    {"retire", retire},         {"unbind", unbind},     {"stop_when", stop_when},
    {"traceback", traceback},   {"awaits", awaits},     {NULL, NULL}};
