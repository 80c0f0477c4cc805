#include "agents/navigation/flow.h"

#include "agents/navigation/route.h"

// A strength holds the flood's number above the cost.
enum { COST_BITS = 48, LAST_FLOOD = 0xFFFF, WHOLE = GP_HORDE_LEVELS - 1 };
#define COST_MASK (((uint64_t)1 << COST_BITS) - 1)

// A flood's cell is this much cheaper than a search's node.
enum { CELLS_PER_NODE = 4 };

static bool can_share(const gp_agent *agent, const gp_goal *goal) {
  return goal->target && !goal->several && gp_order_pursues(&agent->order) &&
         !gp_order_needs_sight(&agent->order);
}

gp_horde *gp_horde_of(const gp_world *world, const gp_agent *agent, const gp_goal *goal) {
  for (uint32_t i = 0; i < world->planner.hordes.count; i++) {
    gp_horde *horde = world->planner.hordes.items[i];
    if (horde->profile == agent->traits.profile && can_share(agent, goal) &&
        horde->target == gp_id_of(goal->target))
      return horde;
  }
  return NULL;
}

static void free_horde(gp_world *world, gp_horde *horde) {
  for (int i = 0; i < GP_HORDE_LEVELS; i++) gp_queue_free(&horde->levels[i].flood.queue);
  gp_scent_free(&horde->scent, world->memory);
  gp_free(world->memory, horde->ring.items);
  gp_profile_release(horde->profile);
  gp_free(world->memory, horde);
}

gp_horde *gp_horde_join(gp_world *world, const gp_agent *agent, const gp_goal *goal) {
  gp_horde *horde = gp_horde_of(world, agent, goal);
  // Each scent is as large as the map, so every further one has to serve more pursuers.
  uint32_t count = world->planner.hordes.count, enough = 8 + 4 * count * count;
  if (horde || !can_share(agent, goal) || goal->target->pursuers < enough) return horde;
  horde = gp_alloc(world->memory, 1, sizeof *horde);
  if (!gp_got(world, horde)) return NULL;
  horde->target = gp_id_of(goal->target);
  horde->profile = gp_profile_retain(agent->traits.profile);
  horde->last_read = world->now;
  if (gp_got(world, gp_scent_init(&horde->scent, world->memory, &world->map->grid) &&
                        GP_PUSH(world->memory, world->planner.hordes, horde)))
    return horde;
  free_horde(world, horde);
  return NULL;
}

void gp_hordes_disband(gp_world *world, double unread_since) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < world->planner.hordes.count; i++) {
    gp_horde *horde = world->planner.hordes.items[i];
    if (horde->last_read >= unread_since && gp_agent_with(world, horde->target))
      world->planner.hordes.items[kept++] = horde;
    else free_horde(world, horde);
  }
  world->planner.hordes.count = kept;
}

static bool update_ring(gp_world *world, gp_horde *horde, const gp_agent *target) {
  gp_map *map = world->map;
  if (horde->ring_centre == target->cell && horde->ring_version == map->grid.version) return true;
  gp_rect body = gp_body_of(target);
  if (!gp_got(world, gp_targets_list(map, horde->profile, (gp_goals){&body, 1, 1}) &&
                         GP_RESERVE(world->memory, horde->ring, map->targets.count)))
    return false;
  for (uint32_t i = 0; i < map->targets.count; i++) horde->ring.items[i] = map->targets.items[i];
  horde->ring.count = map->targets.count;
  horde->ring_centre = target->cell;
  horde->ring_version = map->grid.version;
  return true;
}

static bool can_reach(gp_world *world, gp_horde *horde, const gp_agent *agent,
                      const gp_agent *target) {
  gp_regions *regions = &horde->profile->regions;
  if (!update_ring(world, horde, target) || !gp_got(world, gp_regions_catch_up(regions)))
    return false;
  gp_regions_spread(regions, agent->cell);
  for (uint32_t i = 0; i < horde->ring.count; i++)
    if (gp_regions_reached(regions, horde->ring.items[i])) return true;
  return false;
}

static gp_cost step_cost(const gp_horde *horde) {
  return horde->profile->mover.prices[horde->profile->mover.cheapest][0];
}

static gp_cost radius_of(const gp_horde *horde, int level) {
  gp_cost radius = (step_cost(horde) * 16) << (2 * level);
  return level == WHOLE ? COST_MASK - 1 : GP_MIN(radius, COST_MASK - 1);
}

static const gp_epoch *epoch_of(const gp_horde *horde, uint32_t flood) {
  bool known = flood && horde->floods - flood < GP_HORDE_HISTORY;
  return known ? &horde->history[flood % GP_HORDE_HISTORY] : NULL;
}

static uint32_t flood_number(const gp_level *level) {
  return (uint32_t)(level->flood.top >> COST_BITS);
}

// The smallest level that can be expected to reach a cell that `flood` was the last to mark.
static int level_for(const gp_horde *horde, gp_cost distance, uint32_t flood) {
  int level = 0;
  while (level < WHOLE &&
         (radius_of(horde, level) < distance || horde->levels[level].finished > flood))
    level++;
  return level;
}

// A flood that is under way, and has not been here yet, is as good as a new one.
static void want(gp_horde *horde, int level, uint32_t flood) {
  for (int larger = level; larger <= WHOLE; larger++)
    if (horde->levels[larger].flood.running && flood_number(&horde->levels[larger]) > flood) return;
  horde->levels[level].wanted = true;
}

gp_advice gp_horde_advise(gp_world *world, gp_horde *horde, const gp_agent *agent,
                          const gp_goal *goal, gp_cell *next) {
  const gp_mover *mover = gp_mover_of(agent);
  uint64_t strength = horde->scent.strength[agent->cell];
  uint32_t flood = (uint32_t)(strength >> COST_BITS);
  const gp_epoch *epoch = epoch_of(horde, flood);
  gp_cost cost = COST_MASK - (strength & COST_MASK), step = step_cost(horde);
  gp_cost drift = epoch ? GP_MIN(goal->odometer - epoch->odometer, GP_TELEPORT) : GP_TELEPORT;
  bool teleported = drift == GP_TELEPORT,
       drifted = teleported || drift * GP_DRIFT_SHARE * step > cost;
  horde->last_read = world->now;
  *next = flood ? gp_scent_next(horde->scent, mover, agent->cell) : 0;
  if (!drifted && epoch->version == (uint32_t)mover->grid->version)
    return *next ? GP_TAKE_STEP : GP_GO_ALONE;

  gp_cost gap = (gp_cost)gp_goal_gap(agent, goal, gp_body_of(agent)) * step;
  int level = level_for(horde, teleported ? gap : cost + drift * step, flood);
  bool missed = level == WHOLE && horde->saturated && horde->levels[WHOLE].finished > flood;
  if (missed || !can_reach(world, horde, agent, goal->target)) return GP_GO_ALONE;
  if (!drifted && *next && world->ticks < horde->levels[level].rests_until) return GP_TAKE_STEP;
  want(horde, level, flood);
  if (teleported && epoch) {
    gp_cost jump = (gp_cost)gp_goal_gap(agent, goal, gp_body(mover->grid, epoch->aim, 1)) * step;
    if (jump * 2 > cost) return GP_AWAIT_FLOOD;
  }
  if (*next) return level <= 1 ? GP_TAKE_STEP_OR_AWAIT : GP_TAKE_STEP;
  return GP_AWAIT_FLOOD;
}

static void forget_all(gp_horde *horde) {
  gp_scent_clear(&horde->scent, horde->profile->mover.grid);
  horde->floods = 0;
  for (gp_level *level = horde->levels; level <= horde->levels + WHOLE; level++) {
    level->flood.running = false;
    level->finished = 0;
  }
}

static void start(gp_world *world, gp_horde *horde, int level, const gp_agent *target) {
  if (horde->floods == LAST_FLOOD) forget_all(horde);
  for (int smaller = 0; smaller <= level; smaller++)
    horde->levels[smaller].wanted = horde->levels[smaller].flood.running = false;
  horde->history[++horde->floods % GP_HORDE_HISTORY] =
      (gp_epoch){target->odometer, (uint32_t)world->map->grid.version, target->cell};
  horde->levels[level].started = world->ticks;
  gp_flood_start(&horde->levels[level].flood, world->memory, horde->profile, horde->scent,
                 (uint64_t)horde->floods << COST_BITS | COST_MASK, radius_of(horde, level),
                 &horde->ring);
}

static uint32_t drift_since(const gp_horde *horde, const gp_level *level, const gp_agent *target) {
  const gp_epoch *epoch = epoch_of(horde, flood_number(level));
  return epoch ? GP_MIN(target->odometer - epoch->odometer, GP_TELEPORT) : GP_TELEPORT;
}

// An older flood can't pass through a newer one, so it must have left that ground behind.
static bool has_room(const gp_horde *horde, int level, const gp_agent *target) {
  const gp_mover *mover = &horde->profile->mover;
  for (const gp_level *larger = horde->levels + level; larger <= horde->levels + WHOLE; larger++) {
    if (!larger->flood.running) continue;
    gp_cost drift = (drift_since(horde, larger, target) + 2) * mover->prices[mover->dearest][1];
    if (gp_queue_floor(&larger->flood.queue) < radius_of(horde, level) + drift) return false;
  }
  return true;
}

// Only every other time, or a target that kept teleporting would let no flood finish.
static void abandon_overtaken(gp_horde *horde, const gp_agent *target) {
  for (gp_level *level = horde->levels + WHOLE; !horde->abandoned && level >= horde->levels;
       level--) {
    if (!level->flood.running || drift_since(horde, level, target) < GP_TELEPORT) continue;
    level->flood.running = false;
    level->wanted = horde->abandoned = true;
  }
}

static void run(gp_world *world, gp_horde *horde, gp_level *level, uint64_t *allowance) {
  uint64_t cells = *allowance * CELLS_PER_NODE;
  bool whole = gp_got(world, gp_flood_run(&level->flood, &cells));
  *allowance = GP_MIN(cells / CELLS_PER_NODE, *allowance - 1);
  if (!whole) forget_all(horde);
  if (!whole || level->flood.running) return;
  level->finished = flood_number(level);
  // Edits alone, which may never stop, get a third of the time at most.
  level->rests_until = world->ticks + 2 * (world->ticks - level->started);
  horde->abandoned = false;
  if (level == &horde->levels[WHOLE])
    horde->saturated = gp_queue_floor(&level->flood.queue) > COST_MASK / 2;
}

bool gp_horde_work(gp_world *world, gp_horde *horde, uint64_t *allowance) {
  const gp_agent *target = gp_agent_with(world, horde->target);
  if (!target) return false;
  abandon_overtaken(horde, target);
  for (int level = WHOLE; level >= 0; level--)
    if (horde->levels[level].wanted && has_room(horde, level, target) &&
        update_ring(world, horde, target))
      start(world, horde, level, target);
  // Small floods go first, but leave the largest a share.
  gp_level *smallest = NULL, *largest = NULL;
  for (gp_level *level = horde->levels; level <= horde->levels + WHOLE; level++) {
    if (level->flood.running && !smallest) smallest = level;
    if (level->flood.running) largest = level;
  }
  if (smallest) run(world, horde, ++horde->slices % 4 ? smallest : largest, allowance);
  return smallest;
}
