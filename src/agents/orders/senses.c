#include "agents/orders/senses.h"

#include <math.h>

#include "agents/navigation/goal.h"
#include "grid/sight.h"

static bool in_cone(const gp_agent *agent, gp_point eye, gp_point to) {
  if (agent->traits.cone_cosine <= -1) return true;
  double dx = to.x - eye.x, dy = to.y - eye.y, fx = agent->facing[0], fy = agent->facing[1];
  double lengths = sqrt((dx * dx + dy * dy) * (fx * fx + fy * fy));
  return dx * fx + dy * fy >= (agent->traits.cone_cosine - 1e-6) * lengths;
}

GP_INLINE bool in_range(const gp_agent *agent, int64_t distance_squared) {
  double sight = agent->traits.sight * (1 + 1e-6);
  return (double)distance_squared <= sight * sight;
}

static bool sees_cell(const gp_agent *agent, gp_rect body, gp_point cell) {
  gp_point eye = gp_rect_nearest(body, cell);
  return in_range(agent, gp_distance_squared(eye, cell)) && in_cone(agent, eye, cell) &&
         gp_sees(gp_mover_of(agent)->grid, eye, cell);
}

static int64_t gap_squared(gp_rect a, gp_rect b) {
  return gp_distance_squared(gp_rect_gap(a, b), (gp_point){0, 0});
}

bool gp_agent_sees(const gp_agent *agent, const gp_agent *other) {
  gp_rect body = gp_body_of(agent), seen = gp_body_of(other);
  if (!in_range(agent, gap_squared(body, seen))) return false;
  // A large body shows by its outline.
  for (int y = seen.y0; y <= seen.y1; y++)
    for (int x = seen.x0; x <= seen.x1; x += y == seen.y0 || y == seen.y1 ? 1 : seen.x1 - seen.x0)
      if (sees_cell(agent, body, (gp_point){x, y})) return true;
  return false;
}

gp_agent *gp_nearest_of(const gp_world *world, const gp_agent *agent, gp_roster roster,
                        bool in_sight) {
  gp_agent *nearest = NULL;
  int64_t least = INT64_MAX;
  gp_rect body = gp_body_of(agent);
  for (uint32_t i = 0; i < roster.count; i++) {
    gp_agent *other = gp_agent_with(world, roster.items[i]);
    if (!other || other == agent) continue;
    int64_t distance = gap_squared(body, gp_body_of(other));
    if (distance >= least ||
        (in_sight && !(in_range(agent, distance) && gp_agent_sees(agent, other))))
      continue;
    nearest = other;
    least = distance;
  }
  return nearest;
}

gp_outcome gp_look(gp_world *world, gp_agent *agent) {
  const gp_order *order = &agent->order;
  if (order->counts[GP_WATCHED]) {
    const gp_agent *spotted = gp_nearest_of(world, agent, gp_order_roster(order, GP_WATCHED), true);
    if (spotted) {
      gp_goal_set_quarry(agent, spotted);
      return GP_SPOTTED;
    }
  }
  if (!gp_order_needs_sight(order)) return GP_NO_OUTCOME;
  double spent = world->clock - agent->began;
  if (gp_goal_choose_quarry(world, agent, true)) {
    agent->sighted = GP_MAX(agent->sighted, (float)spent);
    return GP_NO_OUTCOME;
  }
  return spent - agent->sighted >= order->amount * (1 - 1e-6) ? GP_LOST : GP_NO_OUTCOME;
}
