#include "agents/movement/free/contacts.h"

#include "agents/movement/free/walls.h"

// Overlaps, as shares of the radii's sum: what two at rest put up with, what is worth another
// pass, and what is never allowed.
#define SLOP 0.03F
#define DEEP 0.04F
#define TOO_DEEP 0.047F

#define SOFTNESS 0.01F // of an overlap that is left, so that two who touch keep touching

enum { PASSES = 2, MOP_UPS = 6 };

static void displace(gp_crowd *crowd, uint32_t index, gp_vector by) {
  gp_disc *disc = &crowd->store->discs.all.items[index];
  const gp_motor *motor = &crowd->motors.items[index];
  gp_position from = crowd->before.items[index];
  gp_vector move = gp_at_most(gp_plus(gp_between(from, disc->centre), by), 1.2F * GP_LONGEST_MOVE);
  disc->centre = gp_slide(motor->point, motor->cell, from, gp_moved(from, move), disc->radius);
  crowd->marks.items[index] |= GP_DEFLECTED | GP_JUST_DEFLECTED;
}

static bool is_at_corner(const gp_crowd *crowd, uint32_t index) {
  const gp_motor *motor = &crowd->motors.items[index];
  return motor->point->moves[motor->cell] != GP_ALL_MOVES;
}

// The first disc's share of the way apart. Two who wedge each other in a door would stay there if
// they shared alike, so by a wall the one in front wins.
static float share_of(const gp_crowd *crowd, gp_pair pair, gp_vector normal) {
  const float loser = 0.85F;
  const gp_steering *a = &crowd->steerings.items[pair.a], *b = &crowd->steerings.items[pair.b];
  if (a->priority != b->priority) return a->priority < b->priority ? loser : 1 - loser;
  if (a->gives_way != b->gives_way) return a->gives_way ? loser : 1 - loser;
  if ((is_at_corner(crowd, pair.a) || is_at_corner(crowd, pair.b)) && gp_is_travelling(a) &&
      gp_is_travelling(b))
    return gp_dot(normal, gp_plus(a->heading, b->heading)) > 0 ? loser : 1 - loser;
  return crowd->store->discs.all.items[pair.b].radius / pair.reach;
}

// How far a disc may be put back along `toward` without being shoved: as far as it came this step,
// and a little of what it went past.
static float retreat_of(const gp_crowd *crowd, uint32_t index, gp_vector toward) {
  gp_vector move =
      gp_between(crowd->before.items[index], crowd->store->discs.all.items[index].centre);
  return GP_MAX(gp_dot(move, toward), 0) + 0.1F * fabsf(gp_cross(move, toward));
}

static void part(gp_crowd *crowd, gp_pair pair, float least_depth) {
  const gp_disc *discs = crowd->store->discs.all.items;
  gp_vector apart = gp_between(discs[pair.a].centre, discs[pair.b].centre);
  float distance = gp_length(apart), depth = pair.reach - distance;
  if (depth <= least_depth * pair.reach) return;
  depth -= SOFTNESS * pair.reach;
  gp_vector normal = distance > 1e-6F ? gp_times(apart, 1 / distance) : (gp_vector){0.6F, 0.8F};
  float a_most = gp_may_shove(crowd, pair.b, pair.a) ? depth : retreat_of(crowd, pair.a, normal);
  float b_most =
      gp_may_shove(crowd, pair.a, pair.b) ? depth : retreat_of(crowd, pair.b, gp_times(normal, -1));
  float a_part = depth * share_of(crowd, pair, normal);
  a_part = GP_MIN(GP_MAX(a_part, depth - b_most), a_most);
  float b_part = GP_MIN(depth - a_part, b_most);
  if (a_part > 0) displace(crowd, pair.a, gp_times(normal, -a_part));
  if (b_part > 0) displace(crowd, pair.b, gp_times(normal, b_part));
}

GP_INLINE bool is_deeper_than(const gp_disc *discs, gp_pair pair, float depth) {
  gp_vector apart = gp_between(discs[pair.a].centre, discs[pair.b].centre);
  float reach = pair.reach * (1 - depth);
  return gp_dot(apart, apart) < reach * reach;
}

static void list_touching(gp_crowd *crowd) {
  const gp_disc *discs = crowd->store->discs.all.items;
  const gp_pair *pairs = crowd->pairs.items;
  gp_pair *kept = crowd->touching.items;
  for (uint32_t i = 0, count = crowd->pairs.count; i < count; i++) {
    *kept = pairs[i];
    kept += is_deeper_than(discs, pairs[i], SOFTNESS);
  }
  crowd->touching.count = (uint32_t)(kept - crowd->touching.items);
}

static bool has_got_deeper(const gp_crowd *crowd, gp_pair pair) {
  const gp_disc *discs = crowd->store->discs.all.items;
  return gp_distance(discs[pair.a].centre, discs[pair.b].centre) <
         gp_distance(crowd->before.items[pair.a], crowd->before.items[pair.b]);
}

// Lists the pairs that the last pass has left too deep. False if there are none.
static bool list_deep(gp_crowd *crowd, float depth) {
  const gp_disc *discs = crowd->store->discs.all.items;
  const gp_pair *pairs = crowd->pairs.items;
  uint8_t *marks = crowd->marks.items;
  gp_pair *listed = crowd->touching.items, *kept = listed;
  for (uint32_t i = 0, count = crowd->pairs.count; i < count; i++) {
    *listed = pairs[i];
    listed += ((marks[pairs[i].a] | marks[pairs[i].b]) & GP_JUST_DEFLECTED) != 0;
  }
  for (const gp_pair *pair = kept; pair < listed; pair++) {
    marks[pair->a] &= (uint8_t)~GP_JUST_DEFLECTED;
    marks[pair->b] &= (uint8_t)~GP_JUST_DEFLECTED;
    if (is_deeper_than(discs, *pair, depth) && has_got_deeper(crowd, *pair)) *kept++ = *pair;
  }
  crowd->touching.count = (uint32_t)(kept - crowd->touching.items);
  return crowd->touching.count;
}

static void take_back(gp_crowd *crowd, uint32_t index) {
  crowd->store->discs.all.items[index].centre = crowd->before.items[index];
  crowd->marks.items[index] |= GP_DEFLECTED | GP_JUST_DEFLECTED;
}

void gp_solve_contacts(gp_crowd *crowd) {
  const gp_pairs *touching = &crowd->touching;
  const uint8_t *marks = crowd->marks.items;
  list_touching(crowd);
  if (!touching->count) return;
  for (int pass = 0; pass < PASSES; pass++) {
    for (uint32_t i = 0; i < touching->count; i++) {
      gp_pair pair = touching->items[pass & 1 ? touching->count - 1 - i : i];
      part(crowd, pair, marks[pair.a] | marks[pair.b] ? 1.5F * SOFTNESS : SLOP);
    }
  }
  // Those that are still too deep after that go back to where they were, which ends in time.
  for (int pass = 0; list_deep(crowd, pass < MOP_UPS ? DEEP : TOO_DEEP); pass++) {
    for (const gp_pair *pair = touching->items; pair < touching->items + touching->count; pair++) {
      if (pass < MOP_UPS) {
        part(crowd, *pair, DEEP);
        crowd->marks.items[pair->a] |= GP_JUST_DEFLECTED;
        continue;
      }
      take_back(crowd, pair->a);
      take_back(crowd, pair->b);
    }
  }
}
