#include "agents/movement/free/steering.h"

#include "agents/movement/free/avoidance.h"
#include "agents/movement/free/right_of_way.h"
#include "agents/store/pose.h"

#define INTERVAL 0.1F     // seconds, at the usual speed or less
#define HOMING_PAUSE 0.4F // seconds that it waits after making room, in case more are coming
#define HOMING_PATIENCE 2.0F
#define SETTLING 0.6F // seconds that it presses on toward a target that stands

static const gp_vector zero = {0, 0};

// The host moves a puppet, between steps.
static gp_vector velocity_of(const gp_crowd *crowd, const gp_disc *disc) {
  if (!crowd->steerings.items[disc - crowd->store->discs.all.items].puppet) return disc->velocity;
  double velocity[2];
  gp_pose_velocity(crowd->store, gp_agent_in(crowd->store, disc->slot), velocity);
  return (gp_vector){(float)velocity[0], (float)velocity[1]};
}

// The speed from which it can just stop within that distance, one step from now.
static float braking_speed(const gp_view *view, float distance, float step) {
  float braking = 0.9F * view->motor->acceleration, lag = braking * step / 2;
  return GP_MIN(sqrtf(lag * lag + 2 * braking * distance) - lag, distance / step);
}

// Sets its heading, and the speed and distance of the view. It returns how far it can go before it
// has to look again.
static float find_heading(gp_view *view, float step) {
  gp_steering *own = view->own;
  const gp_grid *grid = view->motor->point->grid;
  float top = own->speed * (float)gp_terrain_at(grid, view->motor->cell)->speed;
  view->speed = top = GP_MIN(top, GP_TOP_SPEED);
  view->distance = INFINITY;
  if (own->intent == GP_IS_DRIVEN) {
    view->speed *= own->reach;
    return INFINITY;
  }
  const gp_disc *target = own->intent == GP_CLOSES ? gp_disc_in(view->crowd, own->target) : NULL;
  if (target) own->aim = target->centre;
  gp_vector offset = gp_between(view->disc->centre, own->aim);
  float distance = gp_length(offset);
  if (distance > 0) own->heading = gp_times(offset, 1 / distance);
  if (own->intent == GP_PASSES) return distance;
  view->distance = GP_MAX(distance - own->reach, 0);
  float receding = target ? GP_MAX(gp_dot(velocity_of(view->crowd, target), own->heading), 0) : 0;
  float closing =
      receding > 0 ? view->distance / (2 * INTERVAL) : braking_speed(view, view->distance, step);
  if (distance < own->reach) receding *= GP_MAX(1 - (own->reach - distance), 0);
  view->speed = GP_MIN(top, receding + closing);
  return receding > 0 || view->distance == 0
             ? INFINITY
             : view->distance - top * top / (1.8F * view->motor->acceleration);
}

// One that turns slowly walks only where it will soon be facing.
static float share_facing(const gp_view *view) {
  float angle = view->own->turn_rate * 0.25F;
  if (angle >= GP_PI) return 1;
  gp_vector heading = view->own->heading;
  float cosine = gp_dot(gp_turned_toward(gp_unit(view->disc->facing), heading, angle), heading);
  return cosine > 0 ? cosine * cosine : 0;
}

// In a jam its wish flits about, so that counts only as far as it is going anywhere.
static void turn(const gp_view *view, gp_vector wish) {
  const gp_steering *own = view->own;
  gp_vector facing = view->disc->facing = gp_unit(view->disc->facing);
  gp_vector wanted = gp_unit(gp_plus(wish, gp_times(own->heading, 0.3F * own->speed)));
  if (gp_is_zero(wanted)) return;
  wanted = gp_turned_toward(facing, wanted, GP_MIN(own->turn_rate * own->interval, 1.5F));
  view->motor->spin = gp_times(gp_minus(wanted, facing), 1 / own->interval);
}

static void give_turn(const gp_view *view) {
  gp_schedule *schedule = &view->crowd->store->schedule;
  gp_wake_by(schedule, view->disc->slot, schedule->clock);
}

// Its order hears when it has become held up, and when it is free again.
static void note_stall(gp_view *view, uint32_t blocker) {
  gp_steering *own = view->own;
  float before = own->stalled, pace = gp_dot(view->disc->velocity, own->heading);
  float expected = GP_MIN(view->speed, view->motor->acceleration * view->elapsed);
  bool is_slow = pace < 0.25F * expected && (blocker || own->gives_way || pace < 0.02F * expected);
  own->stalled =
      is_slow ? before + view->elapsed : GP_MAX(GP_MIN(before, 0.6F) - 2 * view->elapsed, 0);
  if (blocker && is_slow) own->blocker = view->crowd->store->discs.all.items[blocker - 1].slot;
  if (own->stalled == 0) own->blocker = 0;
  if (before < GP_STALL && own->stalled >= GP_STALL && !blocker) give_turn(view);
}

// Round a target that stands, stillness spreads outward from those who have reached it.
static bool has_settled(const gp_view *view, uint32_t blocker) {
  const gp_crowd *crowd = view->crowd;
  const gp_steering *own = view->own, *other = &crowd->steerings.items[blocker - 1];
  if (!own->target || own->stalled < SETTLING || gp_is_travelling(other) ||
      other->destination != own->destination || other->priority < own->priority)
    return false;
  const gp_disc *target = gp_disc_in(crowd, own->target);
  return target && gp_is_zero(velocity_of(crowd, target));
}

static void fall_asleep(gp_view *view) {
  gp_store *store = view->crowd->store;
  view->motor->wish = view->own->heading = zero;
  view->own->swirl = view->own->interval = view->own->stalled = 0;
  view->own->claim = (gp_claim_to_pass){0, 0};
  view->motor->steer_in = GP_ASLEEP;
  gp_occupancy_claim(&store->occupancy,
                     gp_footprint_of(store, gp_agent_in(store, view->disc->slot)));
}

static void make_room(gp_view *view, gp_vector wish) {
  gp_steering *own = view->own;
  if (own->intent == GP_STANDS && own->keeps_place) {
    own->intent = GP_RETURNS;
    own->aim = view->disc->centre;
    own->reach = 0;
  }
  if (gp_is_travelling(own)) note_stall(view, 0);
  else own->stalled = -HOMING_PAUSE;
  view->motor->wish = wish;
}

// It waits while anyone near by is on their way, and gives up a place that has been taken.
static bool goes_home(gp_view *view) {
  gp_steering *own = view->own;
  for (uint32_t i = 0; i < view->neighbour_count; i++)
    if (view->crowd->steerings.items[view->neighbours[i].index].claim.strength > 0)
      own->stalled = -HOMING_PAUSE;
  if (view->distance < GP_ON_THE_POINT || own->stalled > HOMING_PATIENCE) {
    own->intent = GP_STANDS;
    view->disc->velocity = zero;
    fall_asleep(view);
    return false;
  }
  if (own->stalled >= 0) return true;
  own->stalled = GP_MIN(own->stalled + view->elapsed, 0);
  view->motor->wish = zero;
  return false;
}

static void go(gp_view *view, float step) {
  gp_steering *own = view->own;
  uint32_t blocker = 0;
  bool lands = view->speed * step >= view->distance * 0.999F;
  if (own->intent != GP_RETURNS) view->speed *= share_facing(view);
  gp_vector wish = gp_times(own->heading, view->speed);
  if (own->intent != GP_IS_DRIVEN && view->speed > 0) wish = gp_avoid(view, &blocker);
  note_stall(view, blocker);
  if (blocker && own->intent != GP_RETURNS) gp_claim_way(view, blocker - 1);
  view->motor->wish = wish;
  view->crowd->fastest = GP_MAX(view->crowd->fastest, view->speed);
  float excess = gp_length(gp_minus(wish, view->disc->velocity));
  if (lands && excess <= 3 * view->motor->acceleration * step) view->disc->velocity = wish;
  if (lands && own->intent != GP_RETURNS) give_turn(view);
  if (own->intent != GP_RETURNS) turn(view, wish);
  if (!blocker || !has_settled(view, blocker)) return;
  own->intent = GP_SETTLES;
  own->aim = gp_disc_in(view->crowd, own->target)->centre;
  view->motor->spin = zero;
  fall_asleep(view);
}

void gp_steer(gp_crowd *crowd, uint32_t index, float step) {
  gp_view view;
  view.crowd = crowd;
  view.index = index;
  view.disc = &crowd->store->discs.all.items[index];
  view.motor = &crowd->motors.items[index];
  gp_steering *own = view.own = &crowd->steerings.items[index];
  view.elapsed = GP_MIN(GP_MAX(own->interval - view.motor->steer_in, step), INTERVAL);
  view.motor->spin = zero;
  view.neighbour_count = 0;
  bool moves = gp_is_travelling(own) || own->intent == GP_RETURNS;
  float leeway = moves && !own->halted ? find_heading(&view, step) : INFINITY;
  float pace = GP_MAX(moves && !own->halted ? view.speed : 0, GP_USUAL_SPEED);
  float interval =
      GP_MIN(INTERVAL * GP_USUAL_SPEED, own->stalled > GP_STALL ? INFINITY : leeway) / pace;
  // A first turn is cut short by a share of its own, so that those who set off together spread out.
  if (own->interval == 0) interval *= (float)(view.disc->slot * 40503U & 0xFFFF) / 0x10000;
  view.motor->steer_in = own->interval = GP_MAX(interval, step);
  if (own->solid && !own->halted) gp_look_at_neighbours(&view);
  gp_vector wish;
  if (gp_gives_way(&view, &wish)) make_room(&view, wish);
  else if (!moves || own->halted) fall_asleep(&view);
  else if (own->intent != GP_RETURNS || goes_home(&view)) go(&view, step);
  if (own->intent == GP_PASSES && leeway < 0.45F) give_turn(&view);
}
