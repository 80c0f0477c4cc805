#include "agents/movement/free/right_of_way.h"

#define CLAIM_SECONDS 1.0F // for which a claim lasts after it was last needed
#define TURN_SECONDS 8.0F  // by which the other side must have waited longer to take over
#define FUTILE 1.5F        // seconds that a claim may fail for, as it does in a dead end
#define ELBOW_ROOM 0.45F   // the gap from which others make room

static gp_vector pressure_of(const gp_crowd *crowd, uint32_t index) {
  const gp_steering *own = &crowd->steerings.items[index];
  return own->gives_way ? gp_unit(crowd->motors.items[index].wish) : own->heading;
}

// Strangers who are on their way back off of their own accord, but those who stand do not.
static bool would_make_room(const gp_crowd *crowd, uint32_t index, uint32_t claimant) {
  const gp_steering *own = &crowd->steerings.items[index];
  if (own->halted || own->firm) return false;
  return (gp_is_travelling(own) && own->intent != GP_IS_DRIVEN) ||
         gp_may_shove(crowd, claimant, index);
}

// Its claims come and go, so that each side of a dead end gets its try.
static bool is_resigned(const gp_steering *own) { return (int)(own->stalled / FUTILE) & 1; }

static bool is_in_lane(gp_vector pressure, gp_vector offset, float reach) {
  float along = gp_dot(offset, pressure);
  return along > 0 && along < reach + ELBOW_ROOM &&
         fabsf(gp_cross(pressure, offset)) < reach + 0.05F;
}

static bool outranks(const gp_crowd *crowd, const gp_steering *own, const gp_steering *other) {
  if (own->priority != other->priority && !own->gives_way &&
      gp_teams_friendly(&crowd->store->teams, own->team, other->team))
    return own->priority > other->priority;
  return own->claim.strength > other->claim.strength;
}

void gp_claim_way(gp_view *view, uint32_t blocker) {
  gp_crowd *crowd = view->crowd;
  gp_steering *own = view->own;
  const gp_steering *other = &crowd->steerings.items[blocker];
  bool is_lesser = other->priority < own->priority && gp_may_shove(crowd, view->index, blocker);
  bool queues =
      gp_are_mates(own, other) && (gp_may_shove(crowd, view->index, blocker) ||
                                   !gp_is_travelling(other) || other->stalled < 2 * GP_STALL);
  if (!is_lesser && (queues || own->stalled < GP_STALL)) return;
  if (is_resigned(own) || !would_make_room(crowd, blocker, view->index)) return;
  float tie_break = (float)(view->disc->slot * 40503U & 0xFFFF) * 1e-6F;
  if (own->claim.strength == 0 && (is_lesser || own->stalled > other->claim.strength))
    own->claim.strength = own->stalled + TURN_SECONDS + tie_break;
  if (own->claim.strength > 0) own->claim.seconds_left = CLAIM_SECONDS;
}

// It wakes those who stand in the way of its claim, so that they notice.
static void announce(const gp_view *view, gp_vector pressure) {
  gp_crowd *crowd = view->crowd;
  for (uint32_t i = 0; i < view->neighbour_count; i++) {
    const gp_neighbour_disc *near = &view->neighbours[i];
    const gp_steering *other = &crowd->steerings.items[near->index];
    if (!is_in_lane(pressure, near->offset, near->reach) ||
        !would_make_room(crowd, near->index, view->index))
      continue;
    if (!gp_is_travelling(other) && !other->gives_way) gp_steer_within(crowd, near->index, 0);
    if (other->gives_way && !view->own->gives_way) view->own->claim.seconds_left = CLAIM_SECONDS;
  }
}

static bool has_room(const gp_view *view, gp_vector direction) {
  const gp_mover *point = view->motor->point;
  gp_point at =
      gp_point_under(gp_moved(view->disc->centre, gp_times(direction, view->disc->radius + 0.35F)));
  if (!gp_rect_has(gp_grid_bounds(point->grid), at)) return false;
  uint8_t rank = point->ground[gp_cell_at(point->grid, at.x, at.y)];
  return rank && rank <= GP_MAX(point->ground[view->motor->cell], point->commonest);
}

// Out of the lane if there is room beside it, and else along it.
static gp_vector way_out_of(const gp_view *view, const gp_neighbour_disc *near) {
  gp_vector pressure = pressure_of(view->crowd, near->index), right = gp_right_of(pressure);
  float aside = -gp_dot(near->offset, right);
  gp_vector side = gp_times(right, aside > 0.02F ? 1 : -1);
  gp_vector away = gp_unit(gp_times(near->offset, -1));
  if (has_room(view, side)) return gp_unit(gp_plus(side, gp_times(away, 0.6F)));
  if (fabsf(aside) < near->reach / 2 && has_room(view, gp_times(side, -1)))
    return gp_unit(gp_minus(gp_times(pressure, 0.6F), side));
  return gp_unit(gp_plus(pressure, gp_times(away, 0.5F)));
}

static void age_claim(gp_view *view) {
  gp_steering *own = view->own;
  own->claim.seconds_left -= view->elapsed;
  if (own->gives_way || own->claim.seconds_left <= 0 || is_resigned(own) || !gp_is_travelling(own))
    own->claim = (gp_claim_to_pass){0, 0};
  own->gives_way = false;
}

bool gp_gives_way(gp_view *view, gp_vector *wish) {
  const gp_crowd *crowd = view->crowd;
  gp_steering *own = view->own;
  const gp_neighbour_disc *strongest = NULL;
  const gp_steering *claimant = NULL;
  age_claim(view);
  for (uint32_t i = 0; i < view->neighbour_count; i++) {
    const gp_neighbour_disc *near = &view->neighbours[i];
    const gp_steering *other = &crowd->steerings.items[near->index];
    if (other->claim.strength == 0) continue;
    bool leads = !other->gives_way && gp_is_travelling(own) && gp_are_mates(own, other) &&
                 other->priority == own->priority &&
                 (gp_may_shove(crowd, near->index, view->index) || other->stalled < GP_STALL);
    if (leads && other->claim.strength >= own->claim.strength && !is_resigned(own) &&
        gp_is_ahead(own, other, near->offset))
      own->claim = (gp_claim_to_pass){other->claim.strength,
                                      GP_MAX(own->claim.seconds_left, other->claim.seconds_left)};
    if (leads || (claimant && other->claim.strength <= claimant->claim.strength) ||
        !is_in_lane(pressure_of(crowd, near->index), gp_times(near->offset, -1), near->reach) ||
        !would_make_room(crowd, view->index, near->index))
      continue;
    strongest = near;
    claimant = other;
  }
  if (claimant && outranks(crowd, claimant, own)) {
    own->gives_way = true;
    own->claim = (gp_claim_to_pass){claimant->claim.strength - 0.1F, 0};
    *wish = gp_times(way_out_of(view, strongest), own->speed);
  }
  if (own->claim.strength > 0) announce(view, own->gives_way ? gp_unit(*wish) : own->heading);
  return own->gives_way;
}
