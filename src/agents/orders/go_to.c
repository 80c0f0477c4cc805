// The orders that concern places: step, wander, go_to and patrol.
#include "agents/movement/cells/step.h"
#include "agents/movement/cells/traffic.h"
#include "agents/navigation/navigation.h"
#include "agents/navigation/route.h"
#include "agents/orders/conduct.h"
#include "agents/orders/orders.h"
#include "base/random.h"

static gp_outcome settle_step(gp_world *world, gp_agent *agent, gp_goal *goal) {
  (void)world, (void)goal;
  return agent->strayed ? GP_ARRIVED : GP_NO_OUTCOME;
}

static gp_way straight_on(const gp_agent *agent, int direction) {
  const gp_mover *mover = gp_mover_of(agent);
  gp_way way = {{0}};
  gp_cell cell = agent->cell;
  for (int i = 0; i < GP_WAY_AHEAD && gp_moves(mover, cell) & gp_move_bit(direction); i++)
    way.cells[i] = cell = gp_neighbour(mover->grid, cell, direction);
  return way;
}

static gp_outcome move_step(gp_world *world, gp_agent *agent, const gp_goal *goal) {
  (void)goal;
  int direction = (int)agent->order.cell;
  gp_face(agent, gp_dx[direction], gp_dy[direction]);
  gp_way way = straight_on(agent, direction);
  if (!way.cells[0]) return GP_BLOCKED;
  // A large body may have several teammates to ask.
  for (gp_agent *blocker; (blocker = gp_walk_blocker(world, agent, way.cells[0]));) {
    agent->wish = way.cells[0];
    if (blocker->order.kind == GP_STEP && gp_crowd_let_act(world, agent, blocker))
      return GP_NO_OUTCOME;
    if (!gp_gives_way(world, blocker, agent) || agent->held > GP_PATIENCE) return GP_BLOCKED;
    if (gp_is_between_cells(world, blocker)) {
      gp_crowd_wait(world, agent, blocker);
      return GP_NO_OUTCOME;
    }
    if (gp_crowd_push(world, agent, blocker, &way)) return GP_NO_OUTCOME;
    if (!gp_is_between_cells(world, blocker)) return GP_BLOCKED;
  }
  return gp_crowd_stride(world, agent, way.cells[0]);
}

static bool may_wander_to(const gp_agent *agent, gp_cell from, gp_cell to) {
  const gp_mover *mover = gp_mover_of(agent);
  gp_point home = gp_point_of(mover->grid, agent->home);
  int64_t away = gp_distance_squared(gp_point_of(mover->grid, to), home);
  bool inside = (double)away <= agent->order.amount * agent->order.amount + 1e-9;
  return mover->ground[to] <= GP_MAX(mover->ground[from], mover->ground[agent->home]) &&
         (inside || away < gp_distance_squared(gp_point_of(mover->grid, from), home));
}

// Leaves a random straight leg in the scratch. It may be empty.
static bool draw_leg(gp_world *world, const gp_agent *agent, int direction) {
  enum { LONGEST_LEG = 8 };
  const gp_mover *mover = gp_mover_of(agent);
  gp_cells *cells = &world->cells;
  if (!gp_got(world, GP_RESERVE(world->memory, *cells, LONGEST_LEG + 1))) return false;
  gp_cell cell = cells->items[0] = agent->cell;
  uint32_t length = 1 + gp_random_below(&world->random, LONGEST_LEG);
  for (cells->count = 1;
       cells->count <= length && gp_moves(mover, cell) & gp_move_bit(direction);) {
    gp_cell next = gp_neighbour(mover->grid, cell, direction);
    if (!may_wander_to(agent, cell, next) ||
        (cell == agent->cell && gp_walk_blocker(world, agent, next)))
      break;
    cells->items[cells->count++] = cell = next;
  }
  return cells->count > 1;
}

static gp_outcome move_wander(gp_world *world, gp_agent *agent, const gp_goal *goal) {
  (void)goal;
  gp_cell next = gp_route_next(agent);
  if (next && !gp_walk_blocker(world, agent, next)) return gp_crowd_stride(world, agent, next);
  uint32_t pause = agent->route.cells.count ? gp_random_below(&world->random, 3) : 0;
  gp_route_clear(agent);
  int first = (int)gp_random_below(&world->random, 8),
      turn = 1 + 2 * (int)gp_random_below(&world->random, 4);
  for (int i = 0; i < 8 && !pause; i++)
    if (draw_leg(world, agent, gp_turn(first, i * turn)) && gp_route_adopt(world, agent))
      return gp_crowd_stride(world, agent, gp_route_ahead(agent, 0));
  agent->gait = GP_RESTING;
  gp_rest(world, agent, GP_MAX(pause, 1));
  return GP_NO_OUTCOME;
}

static gp_outcome settle_go_to(gp_world *world, gp_agent *agent, gp_goal *goal) {
  return gp_goal_met_at(world, agent, goal, agent->cell) ? GP_ARRIVED : GP_NO_OUTCOME;
}

static void next_point(gp_agent *agent) {
  agent->patrol_index = (uint16_t)((agent->patrol_index + 1U) % agent->order.counts[GP_SUBJECTS]);
  gp_order_forget_way(agent);
}

static gp_outcome settle_patrol(gp_world *world, gp_agent *agent, gp_goal *goal) {
  for (uint32_t left = agent->order.counts[GP_SUBJECTS]; left && agent->cell == goal->cell;
       left--) {
    next_point(agent);
    gp_goal_of(world, agent, goal);
  }
  return GP_NO_OUTCOME;
}

// A point that others keep it from is left out of this round.
static gp_outcome move_patrol(gp_world *world, gp_agent *agent, const gp_goal *goal) {
  gp_outcome outcome = agent->cell == goal->cell ? GP_BLOCKED : gp_travel(world, agent, goal);
  if (outcome != GP_BLOCKED) return outcome;
  next_point(agent);
  agent->gait = GP_RESTING;
  gp_rest(world, agent, 1);
  return GP_NO_OUTCOME;
}

const gp_conduct gp_stepping = {settle_step, move_step}, gp_wandering = {NULL, move_wander},
                 gp_going = {settle_go_to, gp_travel}, gp_patrolling = {settle_patrol, move_patrol};
