#include "agents/navigation/walkers.h"

#include <stdlib.h>

#include "agents/movement/cells/step.h"
#include "agents/movement/cells/traffic.h"
#include "agents/store/occupancy.h"

static unsigned free_moves(const gp_world *world, const gp_agent *agent, unsigned moves) {
  GP_EACH_MOVE(direction, moves) {
    if (gp_walk_blocker(world, agent, gp_neighbour(&world->map->grid, agent->cell, direction)))
      moves &= ~gp_move_bit(direction);
  }
  return moves;
}

static int manhattan(const gp_grid *grid, gp_cell a, gp_cell b) {
  gp_point gap = gp_cell_gap(grid, a, b);
  return gap.x + gap.y;
}

static bool is_behind(const gp_agent *agent, gp_cell aim) {
  const gp_grid *grid = gp_mover_of(agent)->grid;
  return manhattan(grid, agent->instinct.came_from, aim) < manhattan(grid, agent->cell, aim);
}

typedef struct choice {
  gp_cell cell, shunned, aim;
  int score;
} choice;

// Cells are numbered by rising y, then x.
static void consider(const gp_grid *grid, choice *best, gp_cell cell, int step_score) {
  int score = 10 * manhattan(grid, cell, best->aim) + step_score;
  if (cell == best->shunned || score > best->score || (score == best->score && cell > best->cell))
    return;
  best->cell = cell;
  best->score = score;
}

static bool direct_way_is_barred(const gp_agent *agent, gp_cell aim, unsigned moves) {
  const gp_grid *grid = gp_mover_of(agent)->grid;
  GP_EACH_MOVE(direction, GP_STRAIGHT_MOVES & ~moves) {
    if (manhattan(grid, gp_neighbour(grid, agent->cell, direction), aim) <
        manhattan(grid, agent->cell, aim))
      return true;
  }
  return false;
}

static gp_cell choose_greedily(const gp_world *world, const gp_agent *agent, gp_cell aim) {
  const gp_grid *grid = &world->map->grid;
  const gp_mover *mover = gp_mover_of(agent);
  const gp_instinct *memory = &agent->instinct;
  gp_cell back = memory->came_from;
  bool turned = back && is_behind(agent, aim) && !is_behind(agent, memory->aim);
  choice best = {0, turned ? 0 : back, aim, INT32_MAX};
  unsigned moves = free_moves(world, agent, gp_moves(mover, agent->cell));
  GP_EACH_MOVE(direction, moves) {
    consider(grid, &best, gp_neighbour(grid, agent->cell, direction), direction & 1 ? 14 : 10);
  }
  GP_EACH_LINK(link, &grid->links, GP_ENTRY, agent->cell) {
    gp_cell exit = link->ends[GP_EXIT];
    if (mover->ground[exit] && !gp_space_blocker(world, agent, exit))
      consider(grid, &best, exit, 10);
  }
  if (!best.cell)
    return back && gp_can_step(agent, agent->cell, back) && !gp_walk_blocker(world, agent, back)
               ? back
               : 0;
  bool gains = manhattan(grid, best.cell, aim) < manhattan(grid, agent->cell, aim);
  if (!gains && back && memory->heading < GP_NO_DIRECTION &&
      (moves & gp_move_bit(memory->heading)) && direct_way_is_barred(agent, aim, moves))
    return gp_neighbour(grid, agent->cell, memory->heading);
  return best.cell;
}

static int straight_toward(const gp_agent *agent, gp_cell aim) {
  gp_point at = gp_corner_of(agent), to = gp_point_of(gp_mover_of(agent)->grid, aim);
  int dx = to.x - at.x, dy = to.y - at.y;
  return (abs(dx) >= abs(dy) ? gp_direction(dx, 0) : gp_direction(0, dy)) % 8;
}

static bool is_free(const gp_world *world, const gp_agent *agent, int direction) {
  gp_cell cell = gp_neighbour(&world->map->grid, agent->cell, direction);
  return gp_mover_of(agent)->ground[cell] && !gp_space_blocker(world, agent, cell);
}

// With nothing under its right hand, it makes for the goal until it meets a wall.
static gp_cell choose_by_wall(const gp_world *world, const gp_agent *agent, gp_cell aim) {
  bool under_way = agent->instinct.came_from;
  int heading = agent->instinct.heading, right = gp_turn(heading, 2);
  if (!under_way || (is_free(world, agent, right) && is_free(world, agent, gp_turn(right, 1))))
    heading = straight_toward(agent, aim);
  else heading = right;
  for (int tries = 0; tries < 4; tries++, heading = gp_turn(heading, -2))
    if (is_free(world, agent, heading))
      return gp_neighbour(&world->map->grid, agent->cell, heading);
  return 0;
}

// Brent's method: it moves its mark after 1, 2, 4, ... steps, and looks out for it in between.
// A moving goal may change the outcome of a lap, so that gets a few more.
static bool is_circling(gp_instinct *memory, const gp_agent *agent, gp_cell aim) {
  enum { LAPS = 3 };
  if (memory->mark == agent->cell && memory->mark_heading == memory->heading &&
      (memory->mark_aim == aim || ++memory->repeats >= LAPS))
    return true;
  memory->steps++;
  if (!(memory->steps & (memory->steps - 1))) {
    memory->mark = agent->cell;
    memory->mark_aim = aim;
    memory->mark_heading = memory->heading;
    memory->repeats = 0;
  }
  return false;
}

static bool has_goal_in_view(const gp_agent *agent, const gp_goal *goal) {
  enum { CLOSE_BY = 16 };
  return goal->cell != agent->instinct.aim &&
         gp_goal_gap(agent, goal, gp_body_of(agent)) <= CLOSE_BY &&
         gp_line_is_clear(gp_mover_of(agent), gp_corner_of(agent),
                          (gp_point){goal->body.x0, goal->body.y0});
}

gp_outcome gp_instinct_advance(gp_world *world, gp_agent *agent, const gp_goal *goal) {
  gp_instinct *memory = &agent->instinct;
  bool greedy = agent->order.strategy == GP_GREEDY;
  if (memory->came_from != agent->from || agent->gait == GP_RESTING) *memory = (gp_instinct){0};
  gp_cell from = agent->cell;
  gp_cell next =
      greedy ? choose_greedily(world, agent, goal->cell) : choose_by_wall(world, agent, goal->cell);
  if (!next) {
    if (!gp_moves(gp_mover_of(agent), from)) return GP_STUCK;
    bool blocked = agent->held >= GP_PATIENCE;
    gp_crowd_wait(world, agent, NULL);
    return blocked ? GP_BLOCKED : GP_NO_OUTCOME;
  }
  // Running laps on the heels of a moving target is not being stuck.
  if (greedy && has_goal_in_view(agent, goal)) memory->steps = memory->mark = 0;
  if (is_circling(memory, agent, goal->cell)) return GP_STUCK;
  gp_cost cost;
  memory->heading = (uint8_t)gp_mover_step(gp_mover_of(agent), from, next, &cost);
  if (!greedy) {
    gp_point at = gp_corner_of(agent), to = gp_point_of(&world->map->grid, next);
    memory->heading = (uint8_t)gp_direction(to.x - at.x, to.y - at.y);
  }
  memory->came_from = from;
  memory->aim = goal->cell;
  return gp_crowd_stride(world, agent, next);
}
