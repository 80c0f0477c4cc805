#include "agents/world/world.h"

#include <math.h>
#include <string.h>

#include "agents/navigation/route.h"
#include "agents/orders/orders.h"
#include "agents/store/occupancy.h"
#include "base/random.h"

bool gp_world_init(gp_world *world, gp_map *map, uint64_t seed, uint64_t budget) {
  *world = (gp_world){.map = map, .memory = map->grid.memory, .budget = budget, .random = seed};
  world->slot_count = 1;
  world->largest_body = 1;
  return gp_space_init(world);
}

void gp_world_free(gp_world *world) {
  while (world->oldest) gp_world_remove(world, gp_agent_in(world, world->oldest));
  gp_planner_free(world);
  gp_space_free(world);
  for (uint32_t i = 0; i < world->pages.count; i++) gp_free(world->memory, world->pages.items[i]);
  void *lists[] = {world->pages.items,  world->due.items,   world->waiting.items,
                   world->bodies.items, world->cells.items, world->events.items};
  for (size_t i = 0; i < GP_COUNT(lists); i++) gp_free(world->memory, lists[i]);
}

static bool add_page(gp_world *world) {
  if (!GP_RESERVE(world->memory, world->pages, (size_t)world->pages.count + 1)) return false;
  gp_page *page = gp_alloc(world->memory, 1, sizeof *page);
  if (!page) return false;
  for (int i = 0; i < GP_PAGE; i++) {
    page->wake[i] = GP_FOREVER;
    page->deadline[i] = INFINITY;
  }
  world->pages.items[world->pages.count++] = page;
  return true;
}

static uint32_t take_slot(gp_world *world) {
  uint32_t slot = world->free_slot;
  if (slot) world->free_slot = gp_agent_in(world, slot)->newer;
  else if (world->slot_count < world->pages.count * GP_PAGE || add_page(world))
    slot = world->slot_count++;
  return slot;
}

static gp_placing check_place(const gp_world *world, const gp_traits *traits, gp_point at,
                              uint32_t own_slot) {
  const gp_mover *mover = &traits->profile->mover;
  if (!gp_mover_fits(mover, at)) return GP_ON_WALL;
  bool taken = traits->solid && gp_space_holder(world, gp_square(at, mover->size), own_slot, 0);
  return taken ? GP_OCCUPIED : GP_PLACED;
}

gp_placing gp_world_spawn(gp_world *world, const gp_traits *traits, gp_point at, gp_agent **agent) {
  gp_placing placing = check_place(world, traits, at, 0);
  if (placing != GP_PLACED) return placing;
  uint32_t slot = gp_profile_catch_up_all(traits->profile) ? take_slot(world) : 0;
  if (!slot) return GP_NOT_PLACED;
  gp_agent *fresh = *agent = gp_agent_in(world, slot);
  *fresh = (gp_agent){.traits = *traits,
                      .slot = slot,
                      .generation = fresh->generation + 1,
                      .ticket = fresh->ticket,
                      .gait = GP_RESTING,
                      .facing = {GP_FACING, 0}};
  fresh->cell = fresh->from = gp_cell_at(&world->map->grid, at.x, at.y);
  fresh->older = world->newest;
  *(world->newest ? &gp_agent_in(world, world->newest)->newer : &world->oldest) = slot;
  world->newest = slot;
  world->count++;
  gp_profile_retain(traits->profile);
  gp_space_add(world, fresh);
  return GP_PLACED;
}

void gp_world_remove(gp_world *world, gp_agent *agent) {
  gp_order_drop(world, agent);
  gp_route_free(world, agent);
  gp_space_remove(world, agent);
  gp_profile_release(agent->traits.profile);
  *gp_wake(world, agent->slot) = GP_FOREVER;
  *(agent->older ? &gp_agent_in(world, agent->older)->newer : &world->oldest) = agent->newer;
  *(agent->newer ? &gp_agent_in(world, agent->newer)->older : &world->newest) = agent->older;
  world->target_left |= agent->pursuers > 0;
  agent->generation++;
  agent->newer = world->free_slot;
  world->free_slot = agent->slot;
  world->count--;
}

// What it had learnt about its way no longer holds.
static void start_afresh(gp_world *world, gp_agent *agent) {
  gp_order_forget_way(agent);
  agent->homesick = false;
  if (gp_order_moves(&agent->order)) gp_rouse(world, agent);
}

// A host that moves its player freely places it cell by cell, and chasers need not start over.
static uint32_t steps_placed(const gp_agent *agent, gp_point to) {
  enum { STRIDE = 8 };
  gp_point from = gp_corner_of(agent);
  int steps = gp_open_steps(gp_mover_of(agent), gp_rect_gap(gp_square(from, 1), gp_square(to, 1)));
  bool walkable = steps <= STRIDE && gp_line_is_clear(gp_mover_of(agent), from, to);
  return walkable || steps == 1 ? (uint32_t)steps : GP_TELEPORT;
}

gp_placing gp_world_place(gp_world *world, gp_agent *agent, gp_point at) {
  gp_cell cell = gp_cell_at(&world->map->grid, at.x, at.y);
  if (cell == agent->cell) return GP_PLACED;
  gp_placing placing = check_place(world, &agent->traits, at, agent->slot);
  if (placing != GP_PLACED) return placing;
  if (!gp_profile_catch_up(agent->traits.profile)) return GP_NOT_PLACED;
  agent->odometer += steps_placed(agent, at);
  gp_space_move(world, agent, cell);
  agent->from = cell;
  agent->step_end = GP_MIN(agent->step_end, world->now);
  agent->began = GP_MIN(agent->began, world->now);
  if (agent->order.kind == GP_WANDER) agent->home = cell;
  if (agent->order.kind != GP_STEP)
    agent->strayed = agent->order.kind == GP_FLEE ? 0 : GP_MAX_STEPS;
  start_afresh(world, agent);
  gp_order_set_deadline(world, agent);
  return GP_PLACED;
}

// The rest of a step in progress is walked at the new speed. Speed 0 lets it end as it would.
static void change_speed(gp_world *world, gp_agent *agent, double speed) {
  double left = agent->step_end - world->now;
  if (left > 0 && speed > 0 && agent->traits.speed > 0 && speed != agent->traits.speed) {
    double stretch = agent->traits.speed / speed;
    if (agent->began > world->now) agent->began = world->now + left * stretch;
    agent->step_end = world->now + left * stretch;
    agent->step_time = (float)(agent->step_time * stretch);
    gp_order_set_deadline(world, agent);
  }
  if (speed != agent->traits.speed) gp_rouse(world, agent);
}

gp_placing gp_world_set_traits(gp_world *world, gp_agent *agent, const gp_traits *traits) {
  bool new_profile = traits->profile != agent->traits.profile;
  gp_point at = gp_corner_of(agent);
  if (new_profile && !gp_mover_fits(&traits->profile->mover, at)) return GP_ON_WALL;
  if (traits->solid &&
      gp_space_holder(world, gp_square(at, traits->profile->mover.size), agent->slot, 0))
    return GP_OCCUPIED;
  if (new_profile && !gp_profile_catch_up_all(traits->profile)) return GP_NOT_PLACED;
  change_speed(world, agent, traits->speed);
  gp_space_remove(world, agent);
  gp_profile_retain(traits->profile);
  gp_profile_release(agent->traits.profile);
  agent->traits = *traits;
  gp_space_add(world, agent);
  if (new_profile) start_afresh(world, agent);
  return GP_PLACED;
}

static uint64_t hash_number(uint64_t hash, double value) {
  uint64_t bits;
  memcpy(&bits, &value, sizeof bits);
  return gp_hash(hash, bits);
}

static uint64_t hash_agent(const gp_world *world, uint64_t hash, const gp_agent *agent) {
  const gp_traits *traits = &agent->traits;
  const gp_order *order = &agent->order;
  const gp_mover *mover = gp_mover_of(agent);
  const double numbers[] = {
      agent->cell,      agent->from,      agent->step_end,     *gp_wake(world, agent->slot),
      agent->facing[0], agent->facing[1], agent->outcome,      agent->began,
      traits->speed,    traits->sight,    traits->cone_cosine, traits->team,
      traits->solid,    traits->anchored, mover->size,         mover->diagonal,
      order->kind,      order->strategy,  order->cell,         order->near,
      order->far,       order->amount,    order->timeout,      mover->diagonal_cost};
  for (size_t i = 0; i < GP_COUNT(numbers); i++) hash = hash_number(hash, numbers[i]);
  for (int terrain = 1; terrain <= mover->grid->terrain_count; terrain++)
    hash = gp_hash(hash, mover->rank_of[terrain] ? mover->prices[mover->rank_of[terrain]][0] : 0);
  for (int which = GP_SUBJECTS; which <= GP_WATCHED; which++) {
    gp_roster roster = gp_order_roster(order, which);
    for (uint32_t i = 0; i < roster.count; i++) hash = gp_hash(hash, roster.items[i]);
  }
  return hash;
}

uint64_t gp_world_checksum(const gp_world *world) {
  uint64_t hash = hash_number(gp_hash(gp_grid_hash(&world->map->grid), world->random), world->now);
  GP_EACH_AGENT(agent, world) {
    hash = hash_agent(world, hash, agent);
  }
  return hash;
}
