#include "agents/movement/cells/traffic.h"

#include "agents/movement/cells/jam.h"
#include "agents/movement/cells/step.h"
#include "agents/navigation/route.h"
#include "agents/store/occupancy.h"

static bool strains_leash(gp_world *world, gp_agent *agent, gp_cell next) {
  int leash = agent->order.far;
  if (agent->order.kind != GP_CHASE || leash == GP_MAX_STEPS || agent->strayed < (uint32_t)leash)
    return false;
  gp_rect home = gp_body(&world->map->grid, agent->home, 1);
  int steps = gp_steps_between(world, agent, home, gp_body(&world->map->grid, next, 1), leash);
  if (steps <= leash) agent->strayed = (uint32_t)GP_MAX(steps - 1, 0);
  return steps > leash;
}

static void note_step(gp_agent *agent) {
  agent->gait = GP_WALKING;
  if (agent->order.strategy != GP_SHORTEST || gp_route_ahead(agent, 0) != agent->cell) return;
  agent->route.next++;
  if (agent->detour_steps) agent->detour_steps--;
}

gp_outcome gp_crowd_stride(gp_world *world, gp_agent *agent, gp_cell next) {
  if (strains_leash(world, agent, next)) return GP_LEASHED;
  gp_walk_step(world, agent, next);
  note_step(agent);
  return GP_NO_OUTCOME;
}

// A large body takes several steps to get out of the way. Two that are both going somewhere would
// undo each other's, so one has the right of way.
static bool has_right_of_way(const gp_agent *agent, const gp_agent *other) {
  return !gp_either_is_large(agent, other) || !gp_order_moves(&other->order) ||
         other->gait == GP_RESTING || agent->order.kind == GP_STEP || agent->slot < other->slot;
}

bool gp_crowd_let_act(gp_world *world, gp_agent *agent, const gp_agent *blocker) {
  if (*gp_wake(world, blocker->slot) > world->clock + GP_INSTANT) return false;
  bool is_pushing = blocker->waiter == agent->slot && gp_either_is_large(agent, blocker) &&
                    has_right_of_way(agent, blocker);
  if (is_pushing) return false;
  if (blocker->round == world->round) return blocker->deferred && gp_defer(world, agent);
  world->goes_first = blocker->slot;
  return true;
}

static bool is_head_on(const gp_world *world, const gp_agent *agent, const gp_agent *blocker) {
  return blocker->wish && gp_space_blocker(world, blocker, blocker->wish) == agent;
}

bool gp_crowd_push(gp_world *world, gp_agent *agent, gp_agent *blocker, const gp_way *way) {
  gp_cell next = way->cells[0];
  bool large = gp_either_is_large(agent, blocker);
  if (large && gp_order_moves(&blocker->order)) blocker->delay += 1; // see is_tangled
  if (is_head_on(world, agent, blocker) && gp_swap(world, blocker, agent, next)) {
    note_step(blocker);
  } else if (has_right_of_way(agent, blocker) && gp_step_aside(world, blocker, agent, way)) {
    if (gp_walk_blocker(world, agent, next)) return false;
    gp_walk_step(world, agent, next);
  } else if ((large && blocker->wish) || !gp_swap(world, blocker, agent, next)) {
    return false;
  }
  note_step(agent);
  return true;
}

// Whoever makes room wakes it, so in a horde it seldom needs to look for itself.
void gp_crowd_wait(gp_world *world, gp_agent *agent, gp_agent *blocker) {
  bool queues = blocker && gp_shares_quarry(agent, blocker);
  double steps = agent->held > (queues ? 0 : 2 * gp_pace(agent)) ? 1 : 0.5;
  float seconds = gp_rest(world, agent, queues ? 2 * steps : steps);
  double *wake = gp_wake(world, agent->slot);
  if (blocker) blocker->waiter = agent->slot;
  if (blocker && !queues && gp_is_between_cells(world, blocker) && blocker->step_end < *wake) {
    *wake = blocker->step_end;
    seconds = (float)(*wake - world->clock);
  }
  gp_page_of(world, agent->slot)->queueing |= (uint64_t)1 << agent->slot % GP_PAGE;
  agent->gait = GP_HELD_UP;
  agent->held += seconds;
  agent->delay += seconds;
}

// How good a step onto a free cell beside the blocked one is: 0 where it makes no progress.
static uint64_t merit(gp_world *world, const gp_agent *agent, const gp_goal *goal,
                      const gp_horde *horde, gp_cell cell, gp_cost cost) {
  if (horde) {
    const uint64_t *strength = horde->scent.strength;
    return strength[cell] > strength[agent->cell] ? strength[cell] - cost : 0;
  }
  gp_cell after = gp_route_ahead(agent, 1);
  gp_cost onward = 0;
  if (after ? cell != after &&
                  gp_mover_step(gp_mover_of(agent), cell, after, &onward) == GP_NO_DIRECTION
            : agent->order.kind < GP_GO_TO || !gp_goal_met_at(world, agent, goal, cell))
    return 0;
  return UINT64_MAX - cost - onward;
}

// Also tells whether any neighbour is free at all.
static gp_cell find_sidestep(gp_world *world, const gp_agent *agent, const gp_goal *goal,
                             const gp_horde *horde, bool *has_room) {
  const gp_mover *mover = gp_mover_of(agent);
  uint8_t dearest = GP_MAX(mover->ground[agent->wish], mover->ground[agent->cell]);
  uint64_t most = 0;
  gp_cell best = 0;
  GP_EACH_MOVE(direction, gp_moves(mover, agent->cell)) {
    gp_cell cell = gp_neighbour(mover->grid, agent->cell, direction);
    if (gp_space_blocker(world, agent, cell)) continue;
    *has_room = true;
    if (mover->ground[cell] > dearest) continue;
    uint64_t value = merit(world, agent, goal, horde, cell, gp_entry_cost(mover, cell, direction));
    if (value <= most || gp_walk_blocker(world, agent, cell)) continue;
    most = value;
    best = cell;
  }
  return best;
}

static gp_way way_of(const gp_agent *agent, const gp_horde *horde) {
  gp_way way = {{agent->wish}};
  for (uint32_t i = 1; i < GP_WAY_AHEAD && way.cells[i - 1]; i++)
    way.cells[i] = horde ? gp_scent_next(horde->scent, gp_mover_of(agent), way.cells[i - 1])
                         : gp_route_ahead(agent, i);
  return way;
}

// One who stands is asked at once. One who queues is left in peace, unless the two face each
// other, or wait for each other in a ring, or the agent's way is free beyond.
static bool should_push(gp_world *world, const gp_agent *agent, const gp_agent *blocker,
                        const gp_way *way) {
  if (!gp_order_moves(&blocker->order) || !blocker->wish) return blocker->order.kind != GP_STEP;
  if (is_head_on(world, agent, blocker)) return true;
  if (agent->held < gp_pace(agent)) return false;
  gp_cell after = way->cells[1];
  if (!after || !gp_space_holder(world, gp_body_at(agent, after), agent->slot, blocker->slot))
    return after != blocker->wish && (after || agent->held > 2 * gp_pace(agent));
  return gp_jam_head(world, agent, 0) == agent;
}

static bool ask_for_way(gp_world *world, gp_agent *agent, gp_agent *blocker,
                        const gp_horde *horde) {
  if (gp_is_between_cells(world, blocker) || !gp_gives_way(world, blocker, agent)) return false;
  gp_way way = way_of(agent, horde);
  return should_push(world, agent, blocker, &way) && !strains_leash(world, agent, way.cells[0]) &&
         gp_crowd_push(world, agent, blocker, &way);
}

// Large bodies in a tight spot can shove each other to and fro for ever, with nobody standing.
// So each shove counts as a second's delay.
static bool is_tangled(const gp_agent *agent, const gp_agent *blocker) {
  enum { SECONDS = 30 };
  return agent->delay > SECONDS && gp_either_is_large(agent, blocker);
}

// Of the neighbours that would gain by the cell just left, wakes the one who has waited longest.
// Waking only those right behind would make a horde round each corner in two files.
static void call_next(gp_world *world, const gp_agent *agent, const gp_horde *horde) {
  const gp_grid *grid = &world->map->grid;
  const uint64_t *strength = horde->scent.strength;
  gp_cell left = agent->from;
  unsigned behind = 0;
  for (int direction = 0; direction < 8; direction++) {
    gp_cell cell = gp_neighbour(grid, left, direction);
    behind |= (unsigned)((world->occupants[cell] != 0) & (strength[cell] < strength[left]))
              << direction;
  }
  gp_agent *best = NULL;
  GP_EACH_MOVE(direction, behind & gp_moves(gp_mover_of(agent), left)) {
    uint32_t slot = world->occupants[gp_neighbour(grid, left, direction)];
    if (!(gp_page_of(world, slot)->queueing >> slot % GP_PAGE & 1)) continue;
    gp_agent *other = gp_agent_in(world, slot);
    if (other->wish && *gp_wake(world, other->slot) > world->clock &&
        (!best || other->held > best->held))
      best = other;
  }
  if (best) gp_wake_early(world, best);
}

static gp_outcome stride_in_horde(gp_world *world, gp_agent *agent, const gp_horde *horde,
                                  gp_cell next) {
  if (horde) agent->waiter = 0;
  gp_outcome outcome = gp_crowd_stride(world, agent, next);
  if (horde && !outcome) call_next(world, agent, horde);
  return outcome;
}

gp_outcome gp_crowd_advance(gp_world *world, gp_agent *agent, const gp_goal *goal,
                            const gp_horde *horde, gp_cell next) {
  gp_agent *blocker = gp_walk_blocker(world, agent, next);
  if (!blocker) return stride_in_horde(world, agent, horde, next);
  agent->wish = next;
  if (gp_crowd_let_act(world, agent, blocker)) return GP_NO_OUTCOME;
  if (is_tangled(agent, blocker)) {
    agent->delay = 0;
    gp_crowd_wait(world, agent, blocker);
    return GP_BLOCKED;
  }
  bool has_room = false;
  gp_cell beside = find_sidestep(world, agent, goal, horde, &has_room);
  if (beside) {
    if (!horde && beside == gp_route_ahead(agent, 1)) agent->route.next++;
    if (!horde) agent->route.cells.items[agent->route.next] = beside;
    return stride_in_horde(world, agent, horde, beside);
  }
  if (ask_for_way(world, agent, blocker, horde)) return GP_NO_OUTCOME;
  return gp_jam_endure(world, agent, blocker, has_room);
}
