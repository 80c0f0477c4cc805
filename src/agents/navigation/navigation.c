#include "agents/navigation/navigation.h"

#include <stdlib.h>

#include "agents/movement/cells/jam.h"
#include "agents/movement/cells/step.h"
#include "agents/movement/cells/traffic.h"
#include "agents/navigation/route.h"
#include "agents/navigation/walkers.h"
#include "agents/store/occupancy.h"

static gp_outcome await_planner(gp_world *world, gp_agent *agent) {
  agent->gait = GP_WALKING;
  agent->wish = 0;
  float seconds = gp_rest(world, agent, agent->job ? 0.5 : 0.25); // a finished job wakes it
  if (agent->held >= 0 && agent->job) agent->held += seconds;
  return GP_NO_OUTCOME;
}

// A wrong guess costs two steps, so it first gives the search half a step's time.
static gp_cell guess_next(gp_world *world, gp_agent *agent, const gp_goal *goal) {
  enum { LONGEST_GUESS = 64 };
  if (agent->held < 0 || agent->route.next > LONGEST_GUESS) return 0;
  if (!agent->route.next && agent->held + (world->now - world->clock) < gp_pace(agent) / 2)
    return 0;
  gp_route_adopt_guess(world, agent, goal);
  return gp_route_next(agent);
}

static void plan(gp_world *world, gp_agent *agent, const gp_goal *goal) {
  if (!agent->obstacle && gp_route_adopt_line(world, agent, goal)) {
    gp_route_stamp(world, agent, goal);
    gp_jam_foresee(world, agent);
    return;
  }
  bool teleported = goal->target && goal->odometer - agent->route.odometer >= GP_TELEPORT;
  if (teleported && !gp_route_helps(agent, goal)) gp_route_clear(agent);
  if (!agent->route.cells.count) agent->route.aim = goal->cell;
  gp_planner_request(world, agent, GP_ROUTE_JOB);
}

static gp_outcome follow_route(gp_world *world, gp_agent *agent, const gp_goal *goal) {
  gp_route_next(agent);
  // A route that was planned for this very step is walked, however the goal has moved since.
  bool just_planned = agent->deferred && gp_route_left(agent) && !agent->outdated;
  if (agent->job != GP_ROUTE_JOB && !just_planned && gp_route_is_stale(world, agent, goal))
    plan(world, agent, goal);
  if (agent->job == GP_ROUTE_JOB && gp_defer(world, agent)) return GP_NO_OUTCOME;
  gp_cell next = gp_route_next(agent);
  if (!next && agent->job == GP_ROUTE_JOB && !agent->partial) next = guess_next(world, agent, goal);
  if (next) return gp_crowd_advance(world, agent, goal, NULL, next);
  if (!agent->partial) return await_planner(world, agent);
  agent->gait = GP_STRANDED;
  agent->wish = 0;
  gp_rest(world, agent, 1);
  return agent->job ? GP_NO_OUTCOME : GP_NO_WAY;
}

// Once the bystander has left, the plain route is good again. One that met it head-on is still
// coming, so the agent keeps to its way round.
static void check_obstacle(const gp_world *world, gp_agent *agent) {
  if (world->occupants[agent->obstacle]) return;
  const gp_grid *grid = &world->map->grid;
  gp_point at = gp_point_of(grid, agent->obstacle);
  gp_rect around = gp_grid_clip(grid, (gp_rect){at.x - 2, at.y - 2, at.x + 2, at.y + 2});
  const gp_agent *other = gp_space_holder(world, around, agent->slot, 0);
  agent->obstacle = 0;
  if (!other || !gp_order_moves(&other->order)) agent->outdated = true;
}

// It leaves the horde for as long as its own way round a crowd or a bystander is good.
static bool goes_round(const gp_world *world, gp_agent *agent, const gp_goal *goal) {
  if (agent->obstacle) return true;
  if (!agent->detour_steps) return false;
  gp_cell next = gp_route_next(agent);
  return next && !gp_route_is_stale(world, agent, goal) &&
         (agent->held == 0 || !gp_is_barred(world, agent, next));
}

gp_outcome gp_travel(gp_world *world, gp_agent *agent, const gp_goal *goal) {
  if (agent->order.strategy != GP_SHORTEST) return gp_instinct_advance(world, agent, goal);
  if (agent->obstacle) check_obstacle(world, agent);
  gp_horde *horde = gp_horde_join(world, agent, goal);
  if (!horde || goes_round(world, agent, goal)) return follow_route(world, agent, goal);
  gp_cell next;
  gp_advice advice = gp_horde_advise(world, horde, agent, goal, &next);
  if (advice == GP_GO_ALONE) return follow_route(world, agent, goal);
  if (agent->job == GP_ROUTE_JOB) gp_planner_cancel(agent);
  gp_route_clear(agent);
  // A flood that fell short is followed by a larger one, in this tick if the budget allows.
  if (advice == GP_AWAIT_FLOOD && world->planner.allowance) agent->deferred = false;
  if (advice != GP_TAKE_STEP && gp_defer(world, agent)) return GP_NO_OUTCOME;
  if (advice == GP_AWAIT_FLOOD) return await_planner(world, agent);
  return gp_crowd_advance(world, agent, goal, horde, next);
}

// Lower is better: a cell with a way to the goal, then one near the agent, then near the goal.
static int64_t rate_exit(gp_agent *agent, const gp_goal *goal, gp_cell cell) {
  const gp_grid *grid = gp_mover_of(agent)->grid;
  gp_point at = gp_point_of(grid, cell);
  int64_t score = gp_distance_squared(at, gp_corner_of(agent)) << 32;
  if (!goal) return score;
  gp_regions *regions = &agent->traits.profile->regions;
  gp_regions_spread(regions, cell);
  if (!gp_regions_reached(regions, goal->cell)) score += (int64_t)1 << 62;
  return score + gp_distance_squared(at, gp_point_of(grid, goal->cell));
}

bool gp_travel_unbury(gp_world *world, gp_agent *agent, const gp_goal *goal) {
  const gp_mover *mover = gp_mover_of(agent);
  gp_point at = gp_corner_of(agent);
  gp_cell best = 0;
  int64_t least = INT64_MAX;
  if (!gp_got(world, gp_profile_catch_up_all(agent->traits.profile))) return false;
  for (int ring = 1; !best && ring <= 32 + mover->size; ring++) {
    for (int y = at.y - ring; y <= at.y + ring; y++) {
      for (int x = at.x - ring; x <= at.x + ring; x += abs(y - at.y) == ring ? 1 : 2 * ring) {
        if (!gp_rect_has(gp_grid_bounds(mover->grid), (gp_point){x, y})) continue;
        gp_cell cell = gp_cell_at(mover->grid, x, y);
        if (!mover->ground[cell] || gp_walk_blocker(world, agent, cell)) continue;
        int64_t score = rate_exit(agent, goal, cell);
        if (score < least) best = cell;
        least = GP_MIN(least, score);
      }
    }
  }
  if (best) gp_walk(world, agent, best, !gp_can_step(agent, agent->cell, best));
  return best;
}

bool gp_travel_preview(gp_world *world, const gp_agent *agent) {
  gp_cells *cells = &world->cells;
  cells->count = 0;
  if (!gp_order_moves(&agent->order) || agent->order.strategy != GP_SHORTEST ||
      (agent->order.kind == GP_FOLLOW && agent->gait == GP_RESTING))
    return true;
  for (uint32_t i = 0; i < gp_route_left(agent); i++)
    if (!GP_PUSH(world->memory, *cells, gp_route_ahead(agent, i))) return false;
  gp_agent copy = *agent; // looking must not change what it knows
  gp_goal goal;
  const gp_horde *horde =
      !cells->count && gp_order_pursues(&agent->order) && gp_goal_of(world, &copy, &goal)
          ? gp_horde_of(world, agent, &goal)
          : NULL;
  if (!horde || !horde->scent.strength[agent->cell]) return true;
  if (!gp_profile_catch_up(agent->traits.profile)) return false;
  for (gp_cell cell = agent->cell; (cell = gp_scent_next(horde->scent, gp_mover_of(agent), cell));)
    if (!GP_PUSH(world->memory, *cells, cell)) return false;
  return true;
}
