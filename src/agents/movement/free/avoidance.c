#include "agents/movement/free/avoidance.h"

#include "agents/movement/free/bins.h"
#include "agents/movement/free/walls.h"

// Gaps between discs: how far ahead it looks in the open and in a crowd, and from where it brakes.
#define FAR_LOOK 2.2F
#define NEAR_LOOK 0.8F
#define BRAKING_GAP 0.7F

#define HORIZON 1.0F    // seconds, at the usual speed
#define CLEARANCE 0.05F // that it leaves as it passes
#define MOST_TURN 1.8F  // as a tangent

void gp_look_at_neighbours(gp_view *view) {
  enum { CROWDED = 5 };
  const gp_crowd *crowd = view->crowd;
  const gp_disc *discs = crowd->store->discs.all.items;
  const gp_bins *bins = &crowd->bins;
  const gp_position centre = view->disc->centre;
  const float radius = view->disc->radius;
  gp_run runs[GP_MOST_RUNS];
  gp_bins_row(bins, gp_bin_along(bins, centre.y) * bins->row + gp_bin_along(bins, centre.x) - 1, 3,
              runs);
  bool is_crowded = runs[0].end - runs[0].first > CROWDED || view->own->stalled > 0;
  // It looks at a circle ahead, which takes in all that could touch it from behind.
  float ahead = is_crowded ? NEAR_LOOK / 2 - 0.15F : FAR_LOOK / 2 - 0.15F;
  float look = ahead + (gp_is_travelling(view->own) ? 0.3F : 0.5F) + radius;
  gp_vector shift = gp_times(view->own->heading, ahead);
  int run_count =
      gp_bins_round(bins, gp_moved(centre, shift), look + bins->usual_extent * 0.6F, runs);
  uint32_t count = 0, giant = view->own->giant - 1;
  for (int run = 0; run < run_count; run++) {
    for (uint32_t i = runs[run].first; i < runs[run].end && count < GP_MOST_NEIGHBOURS; i++) {
      gp_vector offset = gp_between(centre, discs[i].centre), seen = gp_minus(offset, shift);
      float reach = look + discs[i].radius;
      view->neighbours[count] = (gp_neighbour_disc){i, offset, radius + discs[i].radius};
      count += (gp_dot(seen, seen) < reach * reach) & (i != view->index) & (i != giant) &
               crowd->steerings.items[i].solid;
    }
  }
  if (view->own->giant)
    view->neighbours[count++] = (gp_neighbour_disc){giant, gp_between(centre, discs[giant].centre),
                                                    radius + discs[giant].radius};
  view->neighbour_count = count;
}

// Whether it could pass on that side of one who stands.
static bool can_pass(const gp_view *view, const gp_neighbour_disc *near, float side) {
  const gp_mover *point = view->motor->point;
  if (point->moves[view->crowd->motors.items[near->index].cell] == GP_ALL_MOVES && near->reach <= 1)
    return true;
  gp_vector wide = gp_times(gp_right_of(view->own->heading), side * near->reach);
  gp_position beside = gp_moved(view->disc->centre, gp_plus(near->offset, wide));
  return gp_rect_has(gp_grid_bounds(point->grid), gp_point_under(beside)) &&
         gp_disc_fits(point, beside, view->disc->radius * 0.9F);
}

typedef struct swerve {
  float turn;    // to the right, as a tangent
  float against; // how much is coming the other way
} swerve;

// By the time to their closest approach, with a bias to the right where they meet head-on.
static void sidestep(const gp_view *view, const gp_neighbour_disc *near, swerve *sum) {
  const gp_steering *own = view->own, *other = &view->crowd->steerings.items[near->index];
  const gp_disc *theirs = &view->crowd->store->discs.all.items[near->index];
  gp_vector closing = gp_minus(gp_times(own->heading, view->speed), theirs->velocity);
  float horizon = HORIZON * GP_USUAL_SPEED / own->speed * GP_MAX(near->reach, 1);
  float along = gp_dot(near->offset, closing), squared = gp_dot(closing, closing);
  if (along <= 0 || along >= horizon * squared || theirs->slot == own->target ||
      gp_dot(near->offset, own->heading) > view->distance + near->reach / 4)
    return;
  float inverse = 1 / sqrtf(squared), miss = gp_cross(closing, near->offset) * inverse;
  float soon = 1 - along * inverse * inverse / horizon, wanted = near->reach + CLEARANCE;
  float head_on = GP_MAX(-gp_dot(own->heading, other->heading), 0);
  sum->against += head_on * soon;
  if (fabsf(miss) >= wanted) return;
  float side = miss < near->reach / 2 * head_on ? 1 : -1;
  if (!gp_is_travelling(other) && !can_pass(view, near, side))
    side = can_pass(view, near, -side) ? -side : 0;
  sum->turn += side * soon * GP_MIN((wanted + side * miss) / near->reach, 1) *
               gp_dot(closing, own->heading) * inverse;
}

// It closes a gap no faster than in a set time: behind a mate gently, and else briskly.
GP_INLINE void add_limit(gp_view *view, const gp_neighbour_disc *near, bool is_mate) {
  static const float haste[] = {1 / 0.17F, 1 / 0.3F}, push[] = {0.5F, -0.25F},
                     follow[] = {1, 1.15F};
  const gp_disc *theirs = &view->crowd->store->discs.all.items[near->index];
  float distance = sqrtf(gp_dot(near->offset, near->offset) + 1e-12F);
  gp_vector normal = gp_times(near->offset, 1 / distance);
  float gap = distance - near->reach, scale = view->own->speed * (1 / GP_USUAL_SPEED);
  float room = gp_dot(theirs->velocity, normal) * follow[is_mate] +
               (gap * haste[is_mate] + push[is_mate]) * scale;
  view->limits[view->limit_count++] = (gp_limit){normal, GP_MAX(room, 0), gap, near->index};
}

// Followers take over the swirl of the one ahead, or they would pile up behind it.
static gp_vector turn_aside(gp_view *view) {
  gp_steering *own = view->own;
  const gp_steering *steerings = view->crowd->steerings.items;
  swerve sum = {0, 0};
  float heard = 0;
  view->limit_count = 0;
  for (const gp_neighbour_disc *near = view->neighbours;
       near < view->neighbours + view->neighbour_count; near++) {
    const gp_steering *other = &steerings[near->index];
    bool is_mate = gp_are_mates(own, other), is_ahead = gp_is_ahead(own, other, near->offset);
    float close = near->reach + BRAKING_GAP;
    heard = GP_MAX(heard, other->swirl * (float)(is_mate & is_ahead));
    if (other->gives_way && own->claim.strength > other->claim.strength) continue;
    if ((is_ahead | !is_mate) & (gp_dot(near->offset, near->offset) < close * close))
      add_limit(view, near, is_mate);
    if ((!is_mate | (other->speed < 0.8F * own->speed)) && gp_dot(near->offset, own->heading) > 0)
      sidestep(view, near, &sum);
  }
  own->swirl = GP_MAX(GP_MIN(sum.against * 0.7F, MOST_TURN), heard * 0.94F);
  if (own->swirl < 0.01F || own->claim.strength > 0) own->swirl = 0;
  float turn = GP_MAX(GP_MIN(sum.turn * 0.6F + own->swirl, MOST_TURN), -MOST_TURN);
  if (turn == 0) return gp_times(own->heading, view->speed);
  return gp_times(gp_plus(own->heading, gp_times(gp_right_of(own->heading), turn)),
                  view->speed / sqrtf(1 + turn * turn));
}

// The limit that a velocity breaks most, or NULL.
GP_INLINE const gp_limit *worst_limit(const gp_view *view, gp_vector wish, float *excess) {
  const gp_limit *worst = NULL;
  *excess = 0.01F;
  for (const gp_limit *limit = view->limits; limit < view->limits + view->limit_count; limit++) {
    float over = gp_dot(wish, limit->normal) - limit->room;
    worst = over > *excess ? limit : worst;
    *excess = GP_MAX(*excess, over);
  }
  return worst;
}

static uint8_t rank_toward(const gp_view *view, gp_vector direction) {
  const gp_mover *point = view->motor->point;
  gp_point at = gp_point_under(gp_moved(view->disc->centre, gp_times(direction, 0.45F)));
  return point->ground[gp_cell_at(point->grid, at.x, at.y)];
}

// It slides along walls, and does not swerve onto dearer ground than it was heading for.
static gp_vector mind_ground(const gp_view *view, gp_vector wish) {
  const gp_motor *motor = view->motor;
  const gp_vector heading = view->own->heading;
  if (motor->point->rough[motor->cell] &&
      rank_toward(view, gp_unit(wish)) >
          GP_MAX(rank_toward(view, heading), motor->point->ground[motor->cell]))
    wish = gp_times(heading, GP_MAX(gp_dot(wish, heading), 0));
  if (motor->point->moves[motor->cell] == GP_ALL_MOVES && view->disc->radius <= 0.5F) return wish;
  float seconds = GP_MIN(0.3F / view->speed, view->distance / view->speed);
  gp_position from = view->disc->centre, to = gp_moved(from, gp_times(wish, seconds));
  gp_position slid = gp_slide_slowly(motor->point, motor->cell, from, to, view->disc->radius);
  if (slid.x == to.x && slid.y == to.y) return wish;
  return gp_at_most(gp_times(gp_between(from, slid), 1.15F / seconds), gp_length(wish));
}

gp_vector gp_avoid(gp_view *view, uint32_t *blocker) {
  enum { SLIDES = 4 };
  gp_vector wish = turn_aside(view);
  float excess;
  const gp_limit *worst = worst_limit(view, gp_times(view->own->heading, view->speed), &excess);
  *blocker = worst ? worst->index + 1 : 0;
  for (int i = 0; i < SLIDES && (worst = worst_limit(view, wish, &excess)); i++)
    wish = gp_minus(wish, gp_times(worst->normal, excess));
  wish = mind_ground(view, wish);
  // What sliding has left over, braking removes.
  float share = 1, slack = 0.1F * view->own->speed;
  for (const gp_limit *limit = view->limits; limit < view->limits + view->limit_count; limit++) {
    float closing = gp_dot(wish, limit->normal);
    if (closing * share > limit->room + slack) share = (limit->room + slack) / closing;
  }
  return gp_times(wish, share);
}
