#include "agents/orders/lead.h"

#include <math.h>

#define MEMORY 1.5 // seconds, over which the steps of a slanting line even out

#define SETTLING 0.5F    // seconds after a turn, in which its new course is still being measured
#define SAME_COURSE 0.9F // a cosine
#define TRUST 0.5F // the share of the time that a course has held, for which it is expected to

static void note_course(gp_track *track, float seconds, bool has_turned) {
  gp_vector now = {track->velocity[0], track->velocity[1]};
  gp_vector course = {track->course[0], track->course[1]};
  track->held += seconds;
  if (gp_is_zero(course)) {
    track->held = 0;
  } else if (has_turned || gp_dot(gp_unit(now), gp_unit(course)) < SAME_COURSE) {
    track->last_held = track->held;
    track->held = 0;
  }
  if (track->held >= SETTLING) return;
  track->course[0] = now.x;
  track->course[1] = now.y;
}

// How many seconds ahead its course is worth following. One that has turned will turn again.
static double horizon_of(const gp_track *track) {
  return track->last_held > 0 ? TRUST * GP_MAX(track->held, track->last_held) : GP_FOREVER;
}

// Updates the target's moving average of velocity. A sharp turn, a halt or a teleport resets it.
static void update(const gp_store *store, const gp_agent *target, gp_track *track) {
  gp_position velocity = store->shape->velocity(store, target),
              position = store->shape->position(store, target);
  double now[] = {velocity.x, velocity.y}, at[] = {position.x, position.y};
  double seconds = gp_clock(store) - track->time;
  double own[] = {track->velocity[0], track->velocity[1]};
  double along = now[0] * own[0] + now[1] * own[1];
  double lengths = sqrt((now[0] * now[0] + now[1] * now[1]) * (own[0] * own[0] + own[1] * own[1]));
  bool keeps_on = track->target == gp_id_of(target) && along > 0.3 * lengths &&
                  target->pose.odometer - track->odometer < GP_TELEPORT;
  double span = keeps_on ? GP_MIN(track->span + seconds, MEMORY) : 0;
  for (int axis = 0; axis < 2; axis++) {
    double moved = at[axis] - track->position[axis];
    if (!keeps_on) own[axis] = now[axis];
    else if (seconds > GP_INSTANT)
      own[axis] += (moved - own[axis] * seconds) / GP_MAX(span, seconds);
    track->velocity[axis] = (float)own[axis];
    track->position[axis] = (float)at[axis];
  }
  if (track->target != gp_id_of(target)) track->last_held = track->course[0] = track->course[1] = 0;
  note_course(track, (float)seconds, !keeps_on);
  track->target = gp_id_of(target);
  track->time = gp_clock(store);
  track->span = (float)span;
  track->odometer = target->pose.odometer;
}

// The first cell of the target's course that the agent can be at in time, or the last before a
// wall. 0 if that is further ahead than the course can be trusted.
static gp_cell first_in_reach(const gp_trip *trip, const gp_agent *target, int within,
                              const gp_track *track) {
  enum { FARTHEST = 128 };
  const gp_mover *theirs = gp_mover_of(target);
  double pace = 1 / fmax(fabs((double)track->velocity[0]), fabs((double)track->velocity[1]));
  gp_cell last = 0;
  for (int steps = 1; steps <= FARTHEST; steps++) {
    double seconds = steps * pace;
    if (seconds > horizon_of(track)) return 0;

    gp_point at = {(int32_t)floor(track->position[0] + track->velocity[0] * seconds + 0.5),
                   (int32_t)floor(track->position[1] + track->velocity[1] * seconds + 0.5)};
    if (!gp_rect_has(gp_grid_bounds(theirs->grid), at)) return last;
    gp_cell cell = gp_cell_at(theirs->grid, at.x, at.y);
    if (!theirs->ground[cell]) return last;
    last = cell;
    if (trip->store->shape->open_seconds(trip->agent, gp_square(at, theirs->size), within) <=
        seconds + pace / 2)
      return cell;
  }
  return 0;
}

// The prediction is used only across open ground, where a wrong one costs little.
gp_cell gp_meeting_point(const gp_trip *trip, const gp_agent *target, int within, gp_track *track) {
  const gp_agent *agent = trip->agent;
  const gp_mover *mover = gp_mover_of(agent);
  update(trip->store, target, track);
  if (fabsf(track->velocity[0]) + fabsf(track->velocity[1]) < 0.01F) return 0;
  gp_cell cell = first_in_reach(trip, target, within, track);
  if (!cell || !mover->ground[cell]) return 0;
  gp_point to = gp_point_of(mover->grid, cell);
  bool is_there =
      trip->store->shape->open_seconds(trip->agent, gp_square(to, gp_size_of(target)), within) <= 0;
  return !is_there && gp_line_is_clear(mover, gp_corner_of(agent), to) ? cell : 0;
}
