#include "agents/movement/cells/homing.h"

#include "agents/movement/cells/give_way.h"
#include "agents/movement/cells/step.h"
#include "agents/navigation/goal.h"
#include "agents/store/occupancy.h"

// By steps as far as it is worth counting them, and then by a straight line.
static int64_t from_home(gp_world *world, const gp_agent *agent, gp_cell cell) {
  enum { COUNTED_STEPS = 12 };
  gp_rect here = gp_body(&world->map->grid, cell, 1),
          home = gp_body(&world->map->grid, agent->home, 1);
  int64_t steps = gp_steps_between(world, agent, here, home, COUNTED_STEPS);
  return steps << 32 | gp_distance_squared(gp_rect_gap(here, home), (gp_point){0, 0});
}

// The neighbour that is nearest to home, of the free ones or of all. 0 if none is any nearer.
static gp_cell homeward(gp_world *world, const gp_agent *agent, bool free_only) {
  gp_cell best = 0;
  int64_t least = from_home(world, agent, agent->cell);
  GP_EACH_MOVE(direction, gp_moves(gp_mover_of(agent), agent->cell)) {
    gp_cell cell = gp_neighbour(&world->map->grid, agent->cell, direction);
    if (least == 0 || (free_only && gp_walk_blocker(world, agent, cell))) continue;
    int64_t distance = from_home(world, agent, cell);
    if (distance < least) best = cell;
    least = GP_MIN(least, distance);
  }
  return best;
}

// It passes through an idle teammate, but never takes another's own place for good.
static bool swap_homeward(gp_world *world, gp_agent *agent, gp_agent *other, gp_cell next) {
  if (gp_order_moves(&other->order) || gp_is_between_cells(world, other) ||
      !gp_gives_way(world, other, agent))
    return false;
  bool fair = other->homesick
                  ? from_home(world, other, agent->cell) < from_home(world, other, other->cell)
                  : next != agent->home && !gp_space_blocker(world, agent, agent->home);
  return fair && gp_swap(world, other, agent, next);
}

void gp_go_home(gp_world *world, gp_agent *agent) {
  enum { STEPS_OF_PATIENCE = 40 };
  gp_cell next = homeward(world, agent, false);
  if (!next || agent->traits.speed == 0 || agent->held > STEPS_OF_PATIENCE * gp_pace(agent)) {
    agent->homesick = false;
    agent->held = 0;
    *gp_wake(world, agent->slot) = GP_FOREVER;
    return;
  }
  bool is_awaited = agent->waiter && gp_agent_in(world, agent->waiter)->wish;
  if (agent->held > 0 && !is_awaited) { // it has waited, in case more were coming through
    gp_cell free_cell = homeward(world, agent, true);
    if (free_cell) gp_walk_step(world, agent, free_cell);
    if (free_cell || swap_homeward(world, agent, gp_walk_blocker(world, agent, next), next)) return;
  }
  agent->held += gp_rest(world, agent, 1);
}
