#include "agents/navigation/trip.h"

// A route finds the nearest of several by walking. Without one, the straight line has to do.
static const gp_agent *likeliest(const gp_trip *trip) {
  const gp_goal *goal = &trip->own->goal;
  const gp_agent *quarry = gp_agent_with(trip->store, trip->own->quarry);
  bool is_routed = goal->kind == GP_TARGET && goal->strategy == GP_SHORTEST;
  if (quarry && is_routed && gp_group_has(&goal->targets, quarry)) return quarry;
  return gp_group_nearest(trip->store, &goal->targets, trip->agent);
}

bool gp_trip_aim(gp_trip *trip) {
  const gp_goal *goal = &trip->own->goal;
  if (goal->kind == GP_NO_GOAL) return false;
  if (goal->kind == GP_PLACE) {
    trip->target = NULL;
    trip->several = false;
    trip->aim = goal->cell;
    trip->aim_body = gp_body(&trip->store->map->grid, goal->cell, 1);
    trip->odometer = 0;
    return true;
  }
  trip->several = goal->targets.count != 1;
  trip->target = trip->several ? likeliest(trip) : gp_agent_with(trip->store, goal->targets.one);
  if (!trip->target) return false;
  trip->aim = trip->target->pose.cell;
  trip->aim_body = gp_body_of(trip->target);
  trip->odometer =
      trip->several ? gp_group_odometer(trip->store, &goal->targets) : trip->target->pose.odometer;
  return true;
}

int gp_steps_between(gp_store *store, const gp_agent *agent, gp_rect from, gp_rect to, int limit) {
  const gp_mover *point = &agent->traits.profile->point->mover;
  int steps = gp_zone_steps(&store->map->zone, point, from, to, limit);
  return gp_allocated(store, steps >= 0) ? steps : limit + 1;
}

bool gp_trip_ends_at(const gp_trip *trip, gp_cell cell) {
  const gp_goal *goal = &trip->own->goal;
  if (goal->outside || goal->kind == GP_AWAY) return false;
  if (!trip->target && goal->steps == 0) return cell == trip->aim;
  gp_rect body = gp_body_at(trip->agent, cell);
  if (!trip->store->map->grid.links.all.count && gp_trip_gap(trip, body) > goal->steps)
    return false;
  return gp_steps_between(trip->store, trip->agent, body, trip->aim_body, goal->steps) <=
         goal->steps;
}

bool gp_trip_list_ends(const gp_trip *trip, gp_goals *goals) {
  gp_navigators *scratch = trip->navigators;
  gp_memory *memory = trip->store->memory;
  gp_ids targets = gp_group_members(trip->store, &trip->own->goal.targets);
  scratch->bodies.count = 0;
  if (!trip->several && !GP_PUSH(memory, scratch->bodies, trip->aim_body)) return false;
  for (uint32_t i = 0; trip->several && i < targets.count; i++) {
    const gp_agent *target = gp_agent_with(trip->store, targets.items[i]);
    if (target && target != trip->agent && !GP_PUSH(memory, scratch->bodies, gp_body_of(target)))
      return false;
  }
  *goals = (gp_goals){scratch->bodies.items, scratch->bodies.count, trip->own->goal.steps};
  return gp_targets_list(trip->store->map, trip->agent->traits.profile, *goals);
}

bool gp_holds_ground(const gp_store *store, const gp_agent *agent, const gp_navigator *own,
                     const gp_agent *other) {
  if (!gp_may_displace(store, agent, other) || gp_is_pursuing(own, other)) return true;
  return own->goal.kind == GP_TARGET && gp_are_rivals(agent, other) &&
         other->traits.priority >= agent->traits.priority;
}

bool gp_is_barred(const gp_trip *trip, gp_cell cell) {
  const gp_agent *other = gp_occupant(trip->store, trip->agent, cell);
  return other && other->stance.activity != GP_WALKING &&
         !gp_is_between_cells(trip->store, other) &&
         gp_holds_ground(trip->store, trip->agent, trip->own, other);
}
