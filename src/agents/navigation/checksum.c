// Navigation's part of the world's checksum.
#include "agents/navigation/navigation.h"
#include "base/layout.h"
#include "base/random.h"

#define MEMBER(name) GP_MEMBER(gp_navigator, name)

// The goal follows from the order.
static const gp_member navigator_layout[] = {MEMBER(route.from),
                                             MEMBER(route.after_detour),
                                             MEMBER(route.obstacle),
                                             MEMBER(route.out_of_sight),
                                             MEMBER(route.berth.corner),
                                             MEMBER(route.berth.width),
                                             MEMBER(route.berth.steps_back),
                                             MEMBER(route.aim),
                                             MEMBER(route.odometer),
                                             MEMBER(route.current),
                                             MEMBER(route.partial),
                                             MEMBER(route.detouring),
                                             MEMBER(route.is_line),
                                             MEMBER(request.ticket),
                                             MEMBER(request.effort),
                                             MEMBER(request.job),
                                             MEMBER(request.scope),
                                             MEMBER(request.guesses),
                                             MEMBER(request.awaited),
                                             MEMBER(progress.least[0]),
                                             MEMBER(progress.least[1]),
                                             MEMBER(progress.gained),
                                             MEMBER(progress.setback),
                                             MEMBER(progress.waited),
                                             MEMBER(progress.own_odometer),
                                             MEMBER(progress.target_odometer),
                                             MEMBER(quarry),
                                             MEMBER(threat_steps),
                                             MEMBER(escape_check),
                                             MEMBER(line_error),
                                             MEMBER(lane_check),
                                             MEMBER(berth_check),
                                             MEMBER(in_traffic),
                                             MEMBER(walker.aim),
                                             MEMBER(walker.came_from),
                                             MEMBER(walker.mark),
                                             MEMBER(walker.mark_aim),
                                             MEMBER(walker.steps),
                                             MEMBER(walker.strategy),
                                             MEMBER(walker.heading),
                                             MEMBER(walker.mark_heading),
                                             MEMBER(walker.repeats),
                                             {0}};

uint64_t gp_navigation_hash(uint64_t hash, const gp_navigation *navigation) {
  const gp_surroundings *around = &navigation->around;
  const gp_store *store = around->navigators.store;
  GP_EACH_AGENT(agent, store) {
    const gp_navigator *own = gp_navigator_of(agent);
    hash = gp_layout_hash(hash, navigator_layout, own);
    if (own->route.current)
      hash = gp_hash(hash, (uint32_t)store->map->grid.version - own->route.version);
    for (uint32_t i = 0; i < own->route.cells.count; i++)
      hash = gp_hash(hash, own->route.cells.items[i]);
  }
  for (uint32_t i = 0; i < around->flows.count; i++)
    hash = gp_flow_hash(hash, around->flows.items[i]);
  hash = gp_hash(gp_hash(hash, around->danger.key), around->danger.expanded);
  hash = gp_hash_number(gp_hash_number(hash, around->queue_search.until),
                        around->queue_search.seconds);
  for (int i = 0; i < GP_FLANKERS; i++) hash = gp_hash(hash, around->flankers.ids[i]);
  return gp_planner_hash(gp_lanes_hash(hash, &around->lanes), &navigation->planner);
}
