// What a script of table states needs. It runs in steps, each from the end of one order to the
// start of the next. Its orders return at once, so between steps it has no coroutine.
#include "binding/world.h"

static gpl_agent *self(lua_State *L) { return gpl_check(L, 1, GPL_AGENT, NULL); }

// begin_step(agent, coroutine)
static int begin_step(lua_State *L) {
  gpl_agent *agent = self(L);
  agent->script = lua_tothread(L, 2);
  agent->is_in_step = true;
  agent->is_aside = agent->is_restored = agent->takes_over = false;
  return 0;
}

// end_step(agent, awaits, keeps_coroutine)
static int end_step(lua_State *L) {
  gpl_agent *agent = self(L);
  agent->is_in_step = agent->is_aside = agent->owns_order = false;
  agent->awaits = lua_toboolean(L, 2);
  if (lua_toboolean(L, 3)) return 0;
  agent->script = NULL;
  agent->script_order = agent->script_orders = 0;
  return 0;
}

void gpl_push_state(lua_State *L, int index) {
  size_t length = 0;
  const char *name =
      gpl_get_own(L, index, GPL_KEY(state)) == LUA_TSTRING ? lua_tolstring(L, -1, &length) : "";
  const char *dot = memchr(name, '.', length);
  if (dot) lua_pushlstring(L, name, (size_t)(dot - name));
}

static const char *standing_of(const gpl_agent *agent) {
  if (gpl_is_retired(agent)) return "retired";
  if (gpl_is_overruled(agent)) return "overruled";
  if (!agent->has_ordered) return "idle";
  return gpl_order_of(agent) == GP_NO_ORDER ? "finished" : "ordered";
}

// standing(agent) tells what has become of its script since it entered its state.
static int standing(lua_State *L) {
  lua_pushstring(L, standing_of(self(L)));
  return 1;
}

// try_state(agent, name) enters a state, unless its script is retired or overruled.
static int try_state(lua_State *L) {
  gpl_agent *agent = self(L);
  bool may_enter = !gpl_is_retired(agent) && !gpl_is_overruled(agent);
  lua_settop(L, 2);
  if (may_enter) gpl_set_own(L, 1, GPL_KEY(state));
  agent->has_ordered = false;
  lua_pushboolean(L, may_enter);
  return 1;
}

// drop_order(agent) ends its order, if the step in progress gave that.
static int drop_order(lua_State *L) {
  const gpl_agent *agent = self(L);
  if (agent->owns_order && !agent->overruled && !gpl_is_retired(agent) &&
      !gp_world_stop(gpl_living(agent), agent->id, GP_STOPPED, 0))
    gpl_out_of_memory(L);
  return 0;
}

// step_aside(agent, is_aside) makes the orders of its step count as from outside, or no longer. It
// tells whether a step is calling, and whether one had stepped aside.
static int step_aside(lua_State *L) {
  gpl_agent *agent = self(L);
  bool is_calling = agent->is_in_step && agent->script == L;
  lua_pushboolean(L, is_calling);
  lua_pushboolean(L, agent->is_aside);
  if (is_calling) agent->is_aside = lua_toboolean(L, 2);
  return 2;
}

// can_wait(agent) tells whether its own script is calling, and waits for its orders.
static int can_wait(lua_State *L) {
  const gpl_agent *agent = gpl_check(L, 1, GPL_AGENT, "me");
  lua_pushboolean(L, agent->script == L && !agent->is_in_step);
  return 1;
}

const luaL_Reg gpl_step_functions[] = {{"begin_step", begin_step}, {"end_step", end_step},
                                       {"standing", standing},     {"try_state", try_state},
                                       {"drop_order", drop_order}, {"step_aside", step_aside},
                                       {"can_wait", can_wait},     {NULL, NULL}};
