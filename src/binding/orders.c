// Reading orders and giving them. Inside the agent's own script they yield.
#include "binding/world.h"

const char *const gpl_order_names[] = {NULL,    "wait",   "step",  "wander", "flee",
                                       "go_to", "patrol", "chase", "follow"};

const char *const gpl_outcome_names[] = {
    NULL,       "arrived", "unreachable", "blocked", "lost",    "leashed", "gone",    "safe",
    "cornered", "done",    "stuck",       "timeout", "spotted", "stopped", "replaced"};

#define OPTIONS(...) ((const char *const[]){__VA_ARGS__, "until_sees", "stop_when", NULL})

enum { AGENT = 1, DEFAULT_DISTANCE = 10, DEFAULT_RADIUS = 8 };

typedef struct request {
  gpl_agent *agent;
  gp_order order;
  int options; // a stack index
  bool has_list;
} request;

// A script that has removed its agent or replaced itself stops at its next order.
static bool is_cut_off(lua_State *L, const gpl_agent *agent) {
  return agent->script == L && (agent->retired || !gpl_living(agent));
}

static void begin(lua_State *L, request *ask, gp_order_kind kind, int options,
                  const char *const *names) {
  *ask = (request){gpl_check(L, AGENT, GPL_AGENT, NULL), {.kind = kind}, .options = options};
  if (!is_cut_off(L, ask->agent)) gpl_agent_world(L, ask->agent);
  lua_settop(L, options);
  gpl_options(L, options, names);
}

// A userdata left on the stack owns the memory of a list.
static gp_group read_agents(lua_State *L, const request *ask, int index, const char *name) {
  size_t count = gpl_count_agents(L, index, name);
  gp_id one = 0, *ids = count > 1 ? lua_newuserdata(L, count * sizeof *ids) : &one;
  uint32_t kept = 0;
  for (size_t i = 0; i < count; i++) {
    const gpl_agent *other = gpl_listed_agent(L, index, i, ask->agent, name);
    if (other == ask->agent && !lua_istable(L, index))
      gpl_fail(L, "%s must be another agent, not the agent itself", name);
    if (other != ask->agent) ids[kept++] = other->id; // so that world:agents() can be passed
  }
  if (kept > 1) return (gp_group){.count = kept, .many = ids};
  return (gp_group){.count = kept, .one = kept ? ids[0] : 0};
}

static void read_targets(lua_State *L, request *ask) {
  ask->order.targets = read_agents(L, ask, 2, "target");
  ask->has_list = lua_istable(L, 2);
}

static int32_t steps_option(lua_State *L, const request *ask, const char *name, int32_t absent) {
  int64_t steps = gpl_integer_option(L, ask->options, name, absent, 0, GPL_ANY);
  return (int32_t)GP_MIN(steps, GP_MAX_STEPS);
}

static double amount_option(lua_State *L, const request *ask, const char *name, double absent) {
  double amount = gpl_number_option(L, ask->options, name, absent, 0, GPL_ANY);
  return GP_MIN(amount, GP_FOREVER);
}

static void read_strategy(lua_State *L, request *ask) {
  static const char *const strategies[] = {"shortest", "greedy", "wall", NULL};
  ask->order.strategy =
      (gp_strategy)gpl_choice_option(L, ask->options, "strategy", GP_SHORTEST, strategies);
}

// Takes the function on top of the stack, and lists the agent among those that a tick asks.
static void keep_stop_when(lua_State *L, gpl_agent *agent) {
  if (!lua_isfunction(L, -1))
    gpl_fail(L, "stop_when must be a function, not %s", gpl_describe(L, -1));
  if (!agent->is_asked) {
    gpl_get_own(L, AGENT, GPL_AGENT_WORLD);
    gpl_get_own(L, -1, "asking");
    lua_pushvalue(L, AGENT);
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
    lua_pop(L, 2);
    agent->is_asked = true;
  }
  gpl_set_own(L, AGENT, GPL_AGENT_STOP_WHEN);
}

static int await(lua_State *L, gpl_agent *agent) {
  agent->awaits = true;
  return lua_yield(L, 0);
}

static int give(lua_State *L, request *ask) {
  gpl_agent *agent = ask->agent;
  bool in_script = agent->script == L;
  if (in_script && !lua_isyieldable(L))
    gpl_fail(L, "a script cannot wait for an order inside a callback that C has called");
  ask->order.timeout = amount_option(L, ask, "timeout", GP_FOREVER);
  if (gpl_option(L, ask->options, "until_sees"))
    ask->order.watched = read_agents(L, ask, lua_gettop(L), "until_sees");
  bool has_stop_when = gpl_option(L, ask->options, "stop_when");
  if (is_cut_off(L, agent)) return await(L, agent);
  if (has_stop_when) keep_stop_when(L, agent);
  gp_world *world = gpl_agent_world(L, agent);
  if (!gp_world_is_running(world, agent->id, &ask->order)) {
    if (!gp_world_give(world, agent->id, &ask->order)) gpl_out_of_memory(L);
    agent->overruled = true;
  }
  agent->has_stop_when = has_stop_when;
  agent->has_list = ask->has_list;
  if (!in_script) return 0;
  agent->overruled = false;
  return await(L, agent);
}

static int agent_go_to(lua_State *L) {
  request ask;
  begin(L, &ask, GP_GO_TO, 4, OPTIONS("within", "strategy", "timeout"));
  const gpl_grid *grid = ask.agent->world->grid;
  gp_point goal;
  ask.order.go_to.outside = !gpl_cell(L, grid, 2, "x", "y", &goal);
  ask.order.go_to.cell = gpl_index(grid, goal);
  ask.order.go_to.within = steps_option(L, &ask, "within", 0);
  read_strategy(L, &ask);
  return give(L, &ask);
}

static int agent_chase(lua_State *L) {
  request ask;
  begin(L, &ask, GP_CHASE, 3, OPTIONS("within", "lose_after", "leash", "strategy", "timeout"));
  read_targets(L, &ask);
  ask.order.chase.within = steps_option(L, &ask, "within", 1);
  ask.order.chase.leash = steps_option(L, &ask, "leash", GP_MAX_STEPS);
  ask.order.chase.lose_after = amount_option(L, &ask, "lose_after", GP_FOREVER);
  read_strategy(L, &ask);
  return give(L, &ask);
}

static int agent_follow(lua_State *L) {
  request ask;
  begin(L, &ask, GP_FOLLOW, 3, OPTIONS("near", "far", "strategy", "timeout"));
  read_targets(L, &ask);
  ask.order.follow.near = steps_option(L, &ask, "near", 1);
  ask.order.follow.far = steps_option(L, &ask, "far", GP_MAX(ask.order.follow.near, 1));
  if (ask.order.follow.far < ask.order.follow.near)
    gpl_fail(L, "far must be at least near, which is %d, not %d", ask.order.follow.near,
             ask.order.follow.far);
  read_strategy(L, &ask);
  return give(L, &ask);
}

static int agent_flee(lua_State *L) {
  request ask;
  begin(L, &ask, GP_FLEE, 3, OPTIONS("distance", "timeout"));
  read_targets(L, &ask);
  ask.order.flee.distance = steps_option(L, &ask, "distance", DEFAULT_DISTANCE);
  return give(L, &ask);
}

static int agent_wander(lua_State *L) {
  request ask;
  begin(L, &ask, GP_WANDER, 2, OPTIONS("radius", "timeout"));
  double radius = amount_option(L, &ask, "radius", DEFAULT_RADIUS);
  ask.order.wander.radius = GP_MIN(radius, 2.0 * GP_MAX_SIDE);
  return give(L, &ask);
}

static int agent_patrol(lua_State *L) {
  request ask;
  begin(L, &ask, GP_PATROL, 3, OPTIONS("timeout"));
  const gpl_grid *grid = ask.agent->world->grid;
  gpl_points points = gpl_point_list(L, grid, 2, "points");
  uint32_t count = points.areas.count;
  if (points.outside)
    gpl_fail(L, "points must all be inside the grid, but %d of them are not", (int)points.outside);
  if (count == 0 || count > GP_MAX_PATROL)
    gpl_fail(L, "points must list from 1 to %d points, not %d", GP_MAX_PATROL, (int)count);
  gp_cell *cells = ask.order.patrol.points = lua_newuserdata(L, count * sizeof *cells);
  ask.order.patrol.count = count;
  for (uint32_t i = 0; i < count; i++)
    cells[i] = gp_cell_at(&grid->map.grid, points.areas.items[i].x0, points.areas.items[i].y0);
  return give(L, &ask);
}

static int agent_step(lua_State *L) {
  request ask;
  begin(L, &ask, GP_STEP, 4, OPTIONS("timeout"));
  int dx = (int)gpl_integer(L, 2, "dx", -1, 1), dy = (int)gpl_integer(L, 3, "dy", -1, 1);
  if (!dx && !dy) gpl_fail(L, "dx and dy must not both be 0; use agent:wait to stand");
  ask.order.step.direction = gp_direction(dx, dy);
  return give(L, &ask);
}

static int agent_wait(lua_State *L) {
  request ask;
  bool only_options = lua_istable(L, 2) && lua_isnoneornil(L, 3);
  begin(L, &ask, GP_WAIT, only_options ? 2 : 3, OPTIONS("timeout"));
  double seconds =
      only_options || lua_isnil(L, 2) ? GP_FOREVER : gpl_number(L, 2, "seconds", 0, GPL_ANY);
  ask.order.wait.seconds = GP_MIN(seconds, GP_FOREVER);
  return give(L, &ask);
}

// The user's own outcome is kept twice: for agent:outcome(), and for the event.
static uint32_t keep_outcome(lua_State *L, const gpl_agent *agent) {
  gpl_get_own(L, AGENT, GPL_AGENT_WORLD);
  gpl_get_own(L, -1, "outcomes");
  uint32_t number = ++gpl_world_body(L, agent->world)->outcome_count % INT32_MAX;
  lua_pushvalue(L, 2);
  lua_rawseti(L, -2, number);
  lua_pushvalue(L, 2);
  gpl_set_own(L, AGENT, GPL_AGENT_OUTCOME);
  return number;
}

static int agent_stop(lua_State *L) {
  const gpl_agent *agent = gpl_check(L, AGENT, GPL_AGENT, NULL);
  bool custom = !lua_isnoneornil(L, 2);
  if (custom && lua_type(L, 2) != LUA_TSTRING)
    gpl_fail(L, "outcome must be a string such as \"stunned\", not %s", gpl_describe(L, 2));
  if (gp_world_order(gpl_agent_world(L, agent), agent->id) == GP_NO_ORDER) return 0;
  uint32_t number = custom ? keep_outcome(L, agent) : 0;
  if (!gp_world_stop(gpl_agent_world(L, agent), agent->id, custom ? GP_CUSTOM : GP_STOPPED, number))
    gpl_out_of_memory(L);
  return 0;
}

const luaL_Reg gpl_order_methods[] = {{"go_to", agent_go_to},   {"chase", agent_chase},
                                      {"follow", agent_follow}, {"flee", agent_flee},
                                      {"wander", agent_wander}, {"patrol", agent_patrol},
                                      {"step", agent_step},     {"wait", agent_wait},
                                      {"stop", agent_stop},     {NULL, NULL}};
