#include "agents/movement/free/avoidance.h"

#include "agents/movement/free/bystanders.h"
#include "agents/movement/free/walls.h"

typedef struct swerve {
  float turn;    // to the right, as a tangent
  float against; // how much is coming the other way
} swerve;

// Adds a turn away from a neighbour, weighted by the time to their closest approach. Head-on
// meetings are biased to the right.
static void sidestep(const gp_view *view, const gp_neighbour_disc *near, swerve *sum) {
  const gp_steering *own = view->own, *other = &view->crowd->steerings.items[near->index];
  const gp_disc *theirs = &view->crowd->store->discs.all.items[near->index];
  gp_vector closing = gp_minus(gp_times(own->heading, view->speed), theirs->velocity);
  float horizon = gp_tuning.horizon * GP_USUAL_SPEED / own->speed * GP_MAX(near->reach, 1);
  float along = gp_dot(near->offset, closing), squared = gp_dot(closing, closing);
  if (along <= 0 || along >= horizon * squared || theirs->slot == own->target ||
      gp_dot(near->offset, own->heading) > view->distance - near->reach / 2)
    return;
  float inverse = 1 / sqrtf(squared), miss = gp_cross(closing, near->offset) * inverse;
  float soon = 1 - along * inverse * inverse / horizon, wanted = near->reach + gp_tuning.clearance;
  float head_on = GP_MAX(-gp_dot(own->heading, other->heading), 0);
  sum->against += head_on * soon;
  if (fabsf(miss) >= wanted) return;
  if (gp_notices_bystander(view, other)) {
    gp_bystander body = {theirs->centre, near->reach, false};
    if (!gp_runs_into(&body, view->disc->centre, own->aim, 0)) return;
    view->own->meets_bystander = true;
  }

  float side = miss < near->reach * gp_tuning.right_bias * head_on ? 1 : -1;

  sum->turn += side * soon * GP_MIN((wanted + side * miss) / near->reach, 1) *
               gp_dot(closing, own->heading) * inverse;
}

// The permitted closing speed is `follow` times the neighbour's speed away, plus `haste` times the
// gap, plus `push`. The last two are for GP_USUAL_SPEED.
typedef struct closing_rule {
  float follow, haste, push;
} closing_rule;

GP_INLINE void add_limit(gp_view *view, const gp_neighbour_disc *near, bool is_mate,
                         float reserve) {
  const closing_rule rules[] = {
      {gp_tuning.stranger_follow, gp_tuning.stranger_haste, gp_tuning.stranger_push},
      {gp_tuning.mate_follow, gp_tuning.mate_haste, gp_tuning.mate_push}};
  const closing_rule *rule = &rules[is_mate];
  const gp_disc *theirs = &view->crowd->store->discs.all.items[near->index];
  float distance = sqrtf(gp_dot(near->offset, near->offset) + 1e-12F);
  gp_vector normal = gp_times(near->offset, 1 / distance);
  float gap = distance - near->reach, scale = view->own->speed * (1 / GP_USUAL_SPEED);
  float room = gp_dot(theirs->velocity, normal) * rule->follow - reserve * (float)is_mate +
               (gap * rule->haste + rule->push) * scale;
  view->limits[view->limit_count++] = (gp_limit){normal, GP_MAX(room, 0), near->index};
}

// It keeps its course behind one who is making room for it, but slows to let that one get clear.
static float speed_behind(const gp_view *view, const gp_neighbour_disc *near) {
  const gp_vector heading = view->own->heading;
  if (gp_dot(near->offset, heading) <= 0 ||
      fabsf(gp_cross(heading, near->offset)) > gp_tuning.yielder_lane * near->reach)
    return view->speed;
  float gap = GP_MAX(gp_length(near->offset) - near->reach, 0);
  float away = gp_dot(view->crowd->store->discs.all.items[near->index].velocity, heading);
  return GP_MAX(away + gap * gp_tuning.yielder_haste * view->own->speed, 0) +
         gp_tuning.yielder_push * view->own->speed;
}

// Of those neighbours, the teammates who stand and whom it may shove.
static uint64_t yielding_bystanders(const gp_view *view, uint64_t neighbours) {
  uint64_t found = 0;
  GP_EACH_BIT(i, gp_is_travelling(view->own) ? neighbours : 0) {
    uint32_t index = view->neighbours[i].index;
    if (!gp_is_travelling(&view->crowd->steerings.items[index]) &&
        gp_dot(view->neighbours[i].offset, view->own->heading) > 0 &&
        gp_may_shove(view->crowd, view->index, index))
      found |= (uint64_t)1 << i;
  }
  return found;
}

// Sets of neighbours, as bit masks of their places in the view.
typedef struct parties {
  uint64_t mates;
  uint64_t yielding; // they are making room for it
  uint64_t limiting; // it must not run into them
  uint64_t crossing; // it may have to sidestep them
  float swirl;       // the most of the mates ahead
} parties;

static parties sort_neighbours(const gp_view *view) {
  const gp_steering *own = view->own, *steerings = view->crowd->steerings.items;
  parties found = {0};
  for (uint32_t i = view->neighbour_count; i-- > 0;) {
    const gp_neighbour_disc *near = &view->neighbours[i];
    const gp_steering *other = &steerings[near->index];
    bool is_mate = gp_are_mates(own, other), is_ahead = gp_is_ahead(own, other, near->offset);
    bool yields = other->gives_way & (own->claim.strength > other->claim.strength);
    float close = near->reach + gp_tuning.braking_gap,
          swirl = other->swirl * (float)(is_mate & is_ahead);
    bool is_close = gp_dot(near->offset, near->offset) < close * close;
    bool is_slower = other->speed < gp_tuning.overtaking_speed * own->speed;
    bool is_in_front = gp_dot(near->offset, own->heading) > 0;
    found.swirl = GP_MAX(found.swirl, swirl);
    found.mates = 2 * found.mates + is_mate;
    found.yielding = 2 * found.yielding + yields;
    found.limiting = 2 * found.limiting + ((is_ahead >= is_mate) & is_close);
    found.crossing = 2 * found.crossing + ((is_slower >= is_mate) & is_in_front);
  }
  found.limiting &= ~found.yielding;
  found.crossing &= ~found.yielding;
  return found;
}

// Followers take over the swirl of the one ahead, or they would pile up behind it.
static gp_vector turn_aside(gp_view *view, const parties *others) {
  gp_steering *own = view->own;
  swerve sum = {0, 0};
  GP_EACH_BIT(i, others->crossing) {
    sidestep(view, &view->neighbours[i], &sum);
  }
  own->swirl = GP_MAX(GP_MIN(sum.against * gp_tuning.swirl_gain, gp_tuning.most_turn),
                      others->swirl * gp_tuning.swirl_kept);
  if (own->swirl < gp_tuning.least_swirl || own->claim.strength > 0 || !own->has_company)
    own->swirl = 0;
  sum.turn *= own->has_company ? 1 : gp_tuning.lone_turn_gain; // it has seen them sooner
  float turn = GP_MAX(GP_MIN(sum.turn * gp_tuning.turn_gain + own->swirl, gp_tuning.most_turn),
                      -gp_tuning.most_turn);
  if (turn == 0) return gp_times(own->heading, view->speed);
  return gp_times(gp_plus(own->heading, gp_times(gp_right_of(own->heading), turn)),
                  view->speed / sqrtf(1 + turn * turn));
}

// The limit that a velocity breaks most, or NULL.
GP_INLINE const gp_limit *worst_limit(const gp_view *view, gp_vector wish, float *excess) {
  const gp_limit *worst = NULL;
  *excess = gp_tuning.least_excess;
  for (const gp_limit *limit = view->limits; limit < view->limits + view->limit_count; limit++) {
    float over = gp_dot(wish, limit->normal) - limit->room;
    worst = over > *excess ? limit : worst;
    *excess = GP_MAX(*excess, over);
  }
  return worst;
}

// Slides a short trial move along the walls, and restores some of the speed that this loses.
static gp_vector slide_along_walls(const gp_view *view, gp_vector wish) {
  const gp_motor *motor = view->motor;
  if (!motor->is_by_wall || view->distance < GP_REACH_SLACK) return wish;
  float seconds = GP_MIN(gp_tuning.wall_probe, view->distance) / view->speed;
  gp_position from = view->disc->centre, to = gp_moved(from, gp_times(wish, seconds));
  gp_position slid = gp_slide(motor, from, to, view->disc->radius);
  if (slid.x == to.x && slid.y == to.y) return wish;
  return gp_at_most(gp_times(gp_between(from, slid), gp_tuning.wall_gain / seconds),
                    gp_length(wish));
}

// The factor by which to slow down so that the wish breaks no limit by more than `slack`.
static float share_after_braking(const gp_view *view, gp_vector wish, uint64_t yielding,
                                 float slack) {
  float share = 1;
  GP_EACH_BIT(i, yielding) {
    float most = speed_behind(view, &view->neighbours[i]) / view->speed;
    share = GP_MIN(share, most);
  }
  for (const gp_limit *limit = view->limits; limit < view->limits + view->limit_count; limit++) {
    float closing = gp_dot(wish, limit->normal);
    if (closing * share > limit->room + slack) share = (limit->room + slack) / closing;
  }
  return share;
}

// How hard a disc presses on, in shares of its speed. Pressing helps only at the front of a queue.
typedef struct temper {
  float reserve; // by which it hangs back behind its mates
  float slack;   // by which it may break a limit
  float least;   // below which it stands
} temper;

static temper temper_of(const gp_view *view) {
  const temper by_wall = {0, gp_tuning.moving_slack, 0},
               moving = {gp_tuning.moving_reserve, gp_tuning.moving_slack, 0},
               queueing = {gp_tuning.queue_reserve, gp_tuning.queue_slack, gp_tuning.queue_least};
  if (view->motor->is_by_wall) return by_wall;
  return view->own->stalled <= gp_tuning.queues_after || view->own->claim.strength > 0 ? moving
                                                                                       : queueing;
}

gp_vector gp_avoid(gp_view *view, uint32_t *blocker) {
  enum { SLIDES = 4 };
  const temper mood = temper_of(view);
  const float speed = view->own->speed;
  parties others = sort_neighbours(view);
  // With the right of way, it shoves aside the teammates who stand there.
  uint64_t shoved = view->own->claim.strength > 0
                        ? yielding_bystanders(view, others.limiting | others.crossing)
                        : 0;
  others.crossing &= ~shoved;
  view->is_among_strangers = others.crossing;
  view->limit_count = 0;
  GP_EACH_BIT(i, others.limiting & ~shoved) {
    add_limit(view, &view->neighbours[i], others.mates >> i & 1, mood.reserve * speed);
  }
  gp_vector wish = turn_aside(view, &others);
  float excess;
  const gp_limit *worst = worst_limit(view, gp_times(view->own->heading, view->speed), &excess);
  *blocker = worst    ? worst->index + 1
             : shoved ? view->neighbours[gp_lowest_bit(shoved)].index + 1
                      : 0;
  for (int i = 0; i < SLIDES && (worst = worst_limit(view, wish, &excess)); i++)
    wish = gp_minus(wish, gp_times(worst->normal, excess));
  wish = slide_along_walls(view, wish);
  // A wall may have turned it into someone.
  if (!*blocker && view->own->stalled > 0 && (worst = worst_limit(view, wish, &excess)))
    *blocker = worst->index + 1;
  wish = gp_times(wish, share_after_braking(view, wish, others.yielding, mood.slack * speed));
  float least = *blocker && !others.crossing ? mood.least * speed : 0;
  return gp_dot(wish, wish) < least * least ? (gp_vector){0, 0} : wish;
}

gp_vector gp_skirt(const gp_view *view, float side) {
  enum { TURNS = 6 };
  gp_vector wish = gp_times(view->own->heading, view->speed);
  for (int i = 0; i < TURNS; i++) {
    float excess;
    wish = gp_rotated(wish, side * GP_PI / 8);
    worst_limit(view, wish, &excess);
    if (excess > gp_tuning.skirting_excess * view->speed) continue;
    gp_vector slid = slide_along_walls(view, wish);
    if (gp_dot(slid, wish) > gp_tuning.skirting_slide * view->speed * view->speed) return slid;
  }
  return (gp_vector){0, 0};
}
