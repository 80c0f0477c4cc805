#include "agents/movement/cells/give_way.h"

#include "agents/movement/cells/step.h"
#include "agents/navigation/route.h"
#include "agents/store/occupancy.h"

bool gp_shares_quarry(const gp_agent *agent, const gp_agent *other) {
  if (!gp_order_pursues(&agent->order)) return false;
  bool elsewhere = gp_order_moves(&other->order) && !gp_order_pursues(&other->order);
  return agent->quarry == gp_id_of(other) || (agent->quarry == other->quarry && !elsewhere);
}

// Pushing past one who is as near to the quarry as the agent wants to be, or who can get no
// nearer, would only make the two take turns for ever.
static bool has_earned_place(const gp_world *world, const gp_agent *other, const gp_agent *agent) {
  const gp_agent *quarry = gp_agent_with(world, agent->quarry);
  if (!quarry || !gp_shares_quarry(agent, other)) return false;
  if (other == quarry || other->gait == GP_STRANDED) return true;
  if (other->gait == GP_HELD_UP) return other->wish != agent->cell;
  int near = GP_MAX(agent->order.near, 1);
  if (gp_either_is_large(agent, other) && other->order.near <= near) return true;
  gp_rect body = gp_body_of(other), goal = gp_body_of(quarry);
  if (gp_open_steps(gp_mover_of(agent), gp_rect_gap(body, goal)) <= near) return true;
  return other->gait == GP_RESTING && world->map->grid.links.all.count &&
         gp_zone_steps(&world->map->zone, &agent->traits.profile->point->mover, body, goal, near) <=
             near;
}

bool gp_gives_way(const gp_world *world, const gp_agent *other, const gp_agent *agent) {
  return other->traits.team && other->traits.team == agent->traits.team &&
         !other->traits.anchored && other->traits.speed > 0 &&
         !has_earned_place(world, other, agent);
}

bool gp_is_barred(const gp_world *world, const gp_agent *agent, gp_cell cell) {
  const gp_agent *other = gp_space_blocker(world, agent, cell);
  if (!other || gp_is_under_way(other)) return false;
  // Large bodies often have no room to give way, so one that has been kept waiting goes round.
  return (agent->obstacle && gp_either_is_large(agent, other)) ||
         !gp_gives_way(world, other, agent);
}

bool gp_is_doorway(const gp_mover *mover, gp_cell cell) {
  unsigned straight = mover->moves[cell] & GP_STRAIGHT_MOVES;
  return straight == 0x11 || straight == 0x44;
}

static int64_t overlap(gp_rect a, gp_rect b) {
  gp_rect both = {GP_MAX(a.x0, b.x0), GP_MAX(a.y0, b.y0), GP_MIN(a.x1, b.x1), GP_MIN(a.y1, b.y1)};
  return both.x0 <= both.x1 && both.y0 <= both.y1 ? gp_rect_area(both) : 0;
}

// The most cells by which a body would overlap the agent's, at any step of its way.
static int64_t hindrance(const gp_agent *agent, const gp_way *way, gp_rect body) {
  gp_rect lane = gp_body_at(agent, way->cells[0]);
  int64_t most = overlap(lane, body);
  for (int i = 1; i < GP_WAY_AHEAD && way->cells[i]; i++)
    most = GP_MAX(most, overlap(gp_body_at(agent, way->cells[i]), body));
  return most;
}

static void displace(gp_world *world, gp_agent *other, gp_cell to, bool is_one_step) {
  if (!gp_order_moves(&other->order) && !other->homesick) {
    other->homesick = true;
    other->home = other->cell;
  }
  uint32_t strayed = other->strayed;
  if (is_one_step) gp_walk_step(world, other, to);
  else gp_walk(world, other, to, false);
  if (other->order.kind == GP_STEP) other->strayed = strayed; // its own step is still to come
}

bool gp_step_aside(gp_world *world, gp_agent *other, const gp_agent *agent, const gp_way *way) {
  const gp_mover *mover = gp_mover_of(other);
  int64_t at_present = hindrance(agent, way, gp_body_of(other)), least = INT64_MAX;
  gp_cell best = 0;
  GP_EACH_MOVE(direction, gp_moves(mover, other->cell)) {
    gp_cell cell = gp_neighbour(mover->grid, other->cell, direction);
    int64_t left = hindrance(agent, way, gp_body_at(other, cell));
    if (left >= at_present || gp_walk_blocker(world, other, cell)) continue;
    int64_t score =
        left << 16 | mover->ground[cell] << 2 | gp_is_doorway(mover, cell) << 1 | (direction & 1);
    if (score < least) best = cell;
    least = GP_MIN(least, score);
  }
  if (best) displace(world, other, best, true);
  return best;
}

// Where the agent ends after that many legal steps one way, or 0.
static gp_cell slide(const gp_agent *agent, int direction, int steps) {
  gp_cell cell = agent->cell;
  for (; steps > 0; steps--) {
    if (!(gp_moves(gp_mover_of(agent), cell) & gp_move_bit(direction))) return 0;
    cell = gp_neighbour(gp_mover_of(agent)->grid, cell, direction);
  }
  return cell;
}

// Whether a long move would leave it too far from its route to go on from there.
static bool overshoots(const gp_agent *agent, gp_cell end, int steps) {
  if (agent->order.kind < GP_GO_TO || !gp_route_left(agent)) return false;
  gp_cell due = gp_route_ahead(agent, GP_MIN((uint32_t)steps, gp_route_left(agent)) - 1);
  gp_point gap = gp_cell_gap(gp_mover_of(agent)->grid, due, end);
  return GP_MAX(gap.x, gap.y) > 1;
}

// Large bodies pass each other in one long move, each by the other's length.
static bool exchange(gp_world *world, gp_agent *other, gp_agent *agent) {
  gp_rect own = gp_body_of(agent), theirs = gp_body_of(other);
  gp_point gap = gp_rect_gap(own, theirs);
  if (gap.x + gap.y != 1) return false;
  int direction = gp_direction(gap.x * (theirs.x0 - own.x0), gap.y * (theirs.y0 - own.y0));
  gp_cell forth = slide(agent, direction, gp_mover_of(other)->size);
  gp_cell back = slide(other, gp_turn(direction, 4), gp_mover_of(agent)->size);
  if (!forth || !back || overshoots(agent, forth, gp_mover_of(other)->size) ||
      gp_space_holder(world, gp_rect_union(own, gp_body_at(agent, forth)), agent->slot,
                      other->slot) ||
      gp_space_holder(world, gp_rect_union(theirs, gp_body_at(other, back)), agent->slot,
                      other->slot))
    return false;
  displace(world, other, back, false);
  gp_walk(world, agent, forth, false);
  return true;
}

bool gp_swap(gp_world *world, gp_agent *other, gp_agent *agent, gp_cell next) {
  if (gp_either_is_large(agent, other)) return exchange(world, other, agent);
  if (next != other->cell || !gp_can_step(other, next, agent->cell)) return false;
  displace(world, other, agent->cell, true);
  gp_walk_step(world, agent, next);
  return true;
}
