#include "agents/orders/senses.h"

#include <math.h>

#include "grid/sight.h"

static bool in_cone(const gp_agent *agent, gp_point eye, gp_point to) {
  if (agent->traits.cone_cosine <= -1) return true;
  double dx = to.x - eye.x, dy = to.y - eye.y, fx = agent->pose.facing[0],
         fy = agent->pose.facing[1];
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

static bool is_seen_by(void *agent, const gp_agent *other) { return gp_agent_sees(agent, other); }

const gp_agent *gp_nearest_seen(const gp_store *store, const gp_agent *agent,
                                const gp_group *group) {
  if (group->count != 1)
    return gp_group_find(store, group, agent, (int)agent->traits.sight + 1, is_seen_by,
                         gp_agent_in(store, agent->slot));
  const gp_agent *other = gp_agent_with(store, group->one);
  return other && gp_agent_sees(agent, other) ? other : NULL;
}
