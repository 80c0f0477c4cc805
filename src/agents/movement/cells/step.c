#include "agents/movement/cells/step.h"

#include <stdlib.h>

#include "agents/store/occupancy.h"

#define SHORTEST_STEP 1e-6

// Reports the triggers that the body newly covers, and returns the speed of the slowest ground.
static double enter(gp_world *world, const gp_agent *agent, gp_rect before, gp_rect body) {
  const gp_grid *grid = &world->map->grid;
  double slowest = GP_FOREVER;
  GP_EACH_CELL(cell, grid, body) {
    const gp_terrain *terrain = gp_terrain_at(grid, cell);
    slowest = GP_MIN(slowest, terrain->speed);
    if (terrain->trigger && !gp_rect_has(before, gp_point_of(grid, cell)))
      world->events.items[world->events.count++] =
          (gp_event){.agent = gp_id_of(agent), .cell = cell, .terrain = grid->cells[cell]};
  }
  return slowest;
}

static void note_progress(gp_agent *agent, uint32_t steps) {
  agent->odometer += steps;
  agent->strayed = GP_MIN(agent->strayed + (agent->leaps ? 1 : steps), GP_MAX_STEPS);
  agent->delay = GP_MAX(agent->delay - agent->step_time / 2, 0);
  agent->held = 0;
  agent->wish = 0;
  agent->detours = 0;
  agent->deferred = agent->tried_round = agent->jammed = false;
  if (agent->job == GP_DETOUR_JOB) gp_planner_cancel(agent);
}

void gp_wake_early(gp_world *world, gp_agent *waiter) {
  double *wake = gp_wake(world, waiter->slot), early = *wake - world->clock;
  if (!waiter->wish || early <= 0) return;
  *wake = GP_MAX(world->clock, waiter->step_end);
  waiter->held = GP_MAX(waiter->held - (float)early, 0); // it had counted the whole of its rest
  waiter->delay = GP_MAX(waiter->delay - (float)early, 0);
}

void gp_walk(gp_world *world, gp_agent *agent, gp_cell to, bool leaps) {
  gp_rect before = gp_body_of(agent), body = gp_body_at(agent, to);
  int dx = body.x0 - before.x0, dy = body.y0 - before.y0, cells = GP_MAX(abs(dx), abs(dy));
  double length = leaps ? 1 : cells * (dx && dy ? gp_mover_of(agent)->diagonal_cost : 1);
  double time = length / (agent->traits.speed * enter(world, agent, before, body));
  time = GP_MAX(time, SHORTEST_STEP);
  agent->from = agent->cell;
  agent->leaps = leaps && cells > 1;
  gp_face(agent, dx, dy);
  agent->step_time = (float)time;
  *gp_wake(world, agent->slot) = agent->step_end = world->clock + time;
  gp_space_move(world, agent, to);
  note_progress(agent, agent->leaps ? GP_TELEPORT : (uint32_t)cells);
  if (agent->waiter) gp_wake_early(world, gp_agent_in(world, agent->waiter));
  agent->waiter = 0;
  gp_page_of(world, agent->slot)->queueing &= ~((uint64_t)1 << agent->slot % GP_PAGE);
  world->stats.steps++;
}

void gp_walk_step(gp_world *world, gp_agent *agent, gp_cell to) {
  gp_cost cost;
  bool by_link = gp_links_touch(&world->map->grid.links, GP_ENTRY, agent->cell) &&
                 gp_mover_step(gp_mover_of(agent), agent->cell, to, &cost) == GP_BY_LINK;
  gp_walk(world, agent, to, by_link);
}

// Within one long tick it looks again only after whole steps, which keeps turns in step, and at
// most 64 times, which bounds the tick.
float gp_rest(gp_world *world, gp_agent *agent, double steps) {
  double pace = gp_pace(agent), wish = world->clock + GP_MIN(steps * pace, GP_MAX(steps, 1));
  double within_tick = world->clock + GP_MAX(pace, (world->now - world->start) / 64);
  double wake = GP_MAX(wish, GP_MIN(within_tick, world->now));
  *gp_wake(world, agent->slot) = wake;
  agent->deferred = false;
  return (float)(wake - world->clock);
}

bool gp_defer(gp_world *world, gp_agent *agent) {
  if (agent->deferred) return false;
  agent->deferred = true;
  *gp_wake(world, agent->slot) = world->clock;
  return true;
}

// Someone who is taking the other diagonal of the same four cells.
static gp_agent *crossing(const gp_world *world, const gp_agent *agent, gp_cell to) {
  const gp_grid *grid = &world->map->grid;
  int32_t offset = (int32_t)(to - agent->cell), down = offset > 0 ? grid->stride : -grid->stride;
  if (abs(offset - down) != 1) return NULL;
  gp_cell sides[2] = {agent->cell + (gp_cell)down, to - (gp_cell)down};
  for (int i = 0; i < 2; i++) {
    uint32_t slot = world->occupants[sides[i]];
    if (!slot || slot == agent->slot) continue;
    gp_agent *other = gp_agent_in(world, slot);
    if (other->cell == sides[i] && other->from == sides[1 - i] && gp_is_between_cells(world, other))
      return other;
  }
  return NULL;
}

gp_agent *gp_walk_blocker(const gp_world *world, const gp_agent *agent, gp_cell to) {
  gp_agent *blocker = gp_space_blocker(world, agent, to);
  return blocker || !agent->traits.solid ? blocker : crossing(world, agent, to);
}

void gp_walk_position(const gp_world *world, const gp_agent *agent, double position[2]) {
  gp_point to = gp_corner_of(agent);
  double left = agent->step_end - world->now;
  position[0] = to.x;
  position[1] = to.y;
  if (left <= GP_INSTANT) return;
  gp_point from = gp_point_of(&world->map->grid, agent->from);
  double share = GP_MIN(left / agent->step_time, 1);
  if (agent->leaps) share = share > 0.5;
  share = (double)(int64_t)(share * 1e7 + 0.5) / 1e7; // as far as `step_time` is exact
  position[0] -= (to.x - from.x) * share;
  position[1] -= (to.y - from.y) * share;
}
