#include "agents/movement/free/pilot.h"

#include "agents/movement/free/neighbours.h"
#include "agents/movement/free/placing.h"
#include "agents/movement/free/steering.h"
#include "agents/movement/free/walls.h"
#include "agents/navigation/distance.h"
#include "agents/navigation/progress.h"
#include "agents/navigation/waypoint.h"
#include "agents/store/pose.h"
#include "base/layout.h"

#define PASSED 0.5F // within this distance, it has passed a point

static float top_speed(const gp_agent *agent) {
  float speed = (float)GP_MIN(agent->traits.speed, GP_TOP_SPEED);
  float limit = gp_pilot_of(agent)->speed_limit;
  return limit > 0 ? GP_MIN(speed, limit) : speed;
}

void gp_pilot_set_manners(gp_crowd *crowd, const gp_agent *agent, gp_manners manners) {
  gp_steering *own = gp_steering_of(crowd, agent);
  gp_pilot_of(agent)->speed_limit = manners.speed_limit;
  own->keeps_place = manners.keeps_place && !agent->stance.cluster;
  own->firm = manners.firm;
  own->spared = gp_slot_of(agent->stance.spared);
}

void gp_halt_disc(gp_crowd *crowd, const gp_agent *agent) {
  gp_steering *own = gp_steering_of(crowd, agent);
  if (!gp_is_travelling(own)) return;
  own->intent = GP_STANDS;
  own->target = 0;
  gp_steer_within(crowd, gp_index_of(crowd, agent->slot), 0);
}

void gp_land_disc(gp_crowd *crowd, const gp_agent *agent) {
  gp_disc *disc = gp_disc_of(crowd->store, agent);
  const gp_steering *own = gp_steering_of(crowd, agent);
  if (own->intent != GP_STOPS || gp_distance(disc->centre, own->aim) > GP_ON_THE_POINT) return;
  gp_position from = disc->centre;
  disc->centre = own->aim;
  gp_track_cells(crowd, gp_index_of(crowd, agent->slot), from);
  disc->velocity = gp_motor_of(crowd, agent)->wish = (gp_vector){0, 0};
}

bool gp_is_kept_from(gp_crowd *crowd, const gp_agent *agent, gp_position point) {
  gp_rect blocks = gp_blocks_round(crowd->store, point, agent->traits.radius);
  GP_EACH_SLOT(slot, &crowd->store->occupancy, blocks) {
    const gp_disc *disc = gp_disc_in(crowd, slot);
    const gp_steering *other = &crowd->steerings.items[gp_index_of(crowd, slot)];
    if (slot == agent->slot || !agent->traits.solid || !other->solid ||
        gp_distance(point, disc->centre) >= (agent->traits.radius + disc->radius) * 0.99F ||
        gp_is_travelling(other) ||
        gp_may_shove(crowd, gp_index_of(crowd, agent->slot), gp_index_of(crowd, slot)))
      continue;
    gp_steering_of(crowd, agent)->blocker = slot;
    return true;
  }
  return false;
}

bool gp_fit_point(const gp_agent *agent, gp_position *point) {
  const gp_mover *mover = &agent->traits.profile->point->mover;
  gp_point at = gp_point_under(*point);
  gp_cell cell = gp_cell_at(mover->grid, at.x, at.y);
  if (!mover->ground[cell]) return false;
  if (agent->traits.radius > 0.5F) return gp_push_off_walls(mover, point, agent->traits.radius);
  if (mover->moves[cell] != GP_ALL_MOVES)
    *point = gp_keep_in_cell(at, mover->moves[cell], *point, agent->traits.radius);
  return true;
}

bool gp_is_at_point(gp_crowd *crowd, const gp_trip *trip) {
  const gp_approach *approach = &gp_pilot_of(trip->agent)->approach;
  const gp_disc *disc = gp_disc_of(trip->store, trip->agent);
  gp_position point = approach->point;
  if (trip->own->goal.outside) return false;
  float span = approach->within + gp_bulk(trip->agent) + GP_REACH_SLACK;
  if (approach->within > 0 &&
      gp_walking_distance(trip->store, trip->agent, disc->centre, point, span) <= span)
    return true;
  if (gp_distance(disc->centre, point) > 2 * disc->radius + 1 || !gp_fit_point(trip->agent, &point))
    return false;
  const gp_steering *own = gp_steering_of(crowd, trip->agent);
  float distance = gp_distance(disc->centre, point);
  if (approach->passes) return distance <= PASSED;
  if (distance <= GP_ON_THE_POINT) gp_land_disc(crowd, trip->agent);
  return distance <= (own->stalled >= GP_STALL ? GP_REACH_SLACK : GP_ON_THE_POINT);
}

gp_agent *gp_blocker_of_disc(const gp_crowd *crowd, const gp_agent *agent) {
  uint32_t slot = gp_steering_of(crowd, agent)->blocker;
  return gp_disc_in(crowd, slot) ? gp_agent_in(crowd->store, slot) : NULL;
}

// It stays settled while its target and the one that it leans on do.
static bool stays_settled(const gp_crowd *crowd, const gp_trip *trip) {
  const gp_steering *own = gp_steering_of(crowd, trip->agent);
  if (own->intent != GP_SETTLES || !trip->target) return false;
  const gp_disc *disc = gp_disc_of(trip->store, trip->agent),
                *ahead = gp_disc_in(crowd, own->blocker);
  return ahead && own->destination == (uint32_t)trip->agent->stance.destination &&
         gp_distance(own->aim, gp_centre_of(trip->store, trip->target)) < 0.25F &&
         !gp_is_travelling(&crowd->steerings.items[gp_index_of(crowd, own->blocker)]) &&
         gp_distance(disc->centre, ahead->centre) < disc->radius + ahead->radius + 0.75F;
}

// A walker goes from the middle of one cell to the next, and asks its rule once for each.
static gp_course plot_stride(gp_crowd *crowd, gp_navigation *navigation, gp_trip *trip) {
  gp_agent *agent = trip->agent;
  gp_pilot *pilot = gp_pilot_of(agent);
  if (pilot->stride) {
    gp_position middle = gp_middle_at(gp_mover_of(agent), pilot->stride);
    float distance = gp_distance(gp_centre_of(trip->store, agent), middle);
    bool is_there = distance < PASSED && agent->pose.cell == pilot->stride;
    if (!is_there && distance < 2 && gp_steering_of(crowd, agent)->stalled < 2 * GP_STALL)
      return (gp_course){GP_GO, pilot->stride, NULL};
    if (is_there) gp_pose_note_stride(agent, pilot->stride_from);
  }
  gp_course course = gp_navigate(navigation, trip);
  pilot->stride = course.next;
  pilot->stride_from = agent->pose.cell;
  return course;
}

// The exit of a link from its cell that leads onto its aim, or 0.
static gp_cell link_to_aim(const gp_trip *trip) {
  const gp_grid *grid = &trip->store->map->grid;
  GP_EACH_LINK(link, &grid->links, GP_ENTRY, trip->agent->pose.cell) {
    if (gp_rect_has(trip->aim_body, gp_point_of(grid, link->ends[GP_EXIT])) &&
        gp_mover_of(trip->agent)->ground[link->ends[GP_EXIT]])
      return link->ends[GP_EXIT];
  }
  return 0;
}

// With nowhere further to go, it walks on to the middle of its cell.
static gp_course come_to_rest(const gp_crowd *crowd, const gp_trip *trip, gp_heading_for *next) {
  gp_cell here = trip->agent->pose.cell;
  *next = (gp_heading_for){gp_middle_at(gp_mover_of(trip->agent), here), GP_STOPS};
  bool is_done = gp_distance(gp_centre_of(trip->store, trip->agent), next->aim) < GP_REACH_SLACK ||
                 gp_steering_of(crowd, trip->agent)->stalled >= GP_STALL;
  return is_done ? (gp_course){GP_STAY, 0, NULL} : (gp_course){GP_GO, here, NULL};
}

static bool is_link(const gp_agent *agent, gp_cell to) {
  gp_cost cost;
  return gp_links_touch(&gp_mover_of(agent)->grid->links, GP_ENTRY, agent->pose.cell) &&
         gp_mover_step(gp_mover_of(agent), agent->pose.cell, to, &cost) == GP_BY_LINK;
}

static gp_course plot_by_cells(gp_crowd *crowd, gp_navigation *navigation, gp_trip *trip,
                               gp_heading_for *next) {
  enum { TRIES = 2 };
  const gp_goal *goal = &trip->own->goal;
  for (int i = 0; i < TRIES; i++) {
    gp_course course = goal->strategy == GP_SHORTEST ? gp_navigate(navigation, trip)
                                                     : plot_stride(crowd, navigation, trip);
    gp_leg leg = {gp_middle_at(gp_mover_of(trip->agent), course.next), false};
    if (course.advice == GP_STAY) return come_to_rest(crowd, trip, next);
    if (course.advice == GP_GO && goal->strategy == GP_SHORTEST &&
        !is_link(trip->agent, course.next) && !gp_next_leg(trip, &course, &leg))
      continue;
    bool ends = leg.is_last && goal->kind == GP_PLACE && !goal->steps && !trip->own->route.partial;
    if (!ends) *next = (gp_heading_for){leg.end, GP_PASSES};
    return course;
  }
  return (gp_course){GP_AWAIT_PLAN, 0, NULL};
}

gp_course gp_pilot_plot(gp_crowd *crowd, gp_navigation *navigation, gp_trip *trip,
                        gp_heading_for *next) {
  const gp_agent *agent = trip->agent;
  const gp_approach *approach = &gp_pilot_of(agent)->approach;
  const gp_course direct = {GP_GO, agent->pose.cell, NULL};
  *next = (gp_heading_for){approach->point, approach->passes ? GP_PASSES : GP_STOPS};
  if (trip->target) *next = (gp_heading_for){gp_centre_of(trip->store, trip->target), GP_CLOSES};
  if (trip->own->goal.kind == GP_AWAY) return plot_by_cells(crowd, navigation, trip, next);
  if (stays_settled(crowd, trip)) {
    next->intent = GP_SETTLES;
    return direct;
  }
  bool fits = trip->target || gp_fit_point(agent, &next->aim);
  if (fits && gp_go_straight(trip, next->aim)) return direct;
  if (!gp_trip_ends_at(trip, agent->pose.cell)) return plot_by_cells(crowd, navigation, trip, next);
  gp_cell exit = link_to_aim(trip);
  if (exit) return (gp_course){GP_GO, exit, NULL};
  if (!fits && approach->within < 1) return come_to_rest(crowd, trip, next);
  if (!gp_can_walk_to(trip, next->aim, UINT8_MAX) && approach->within > 0) next->intent = GP_PASSES;
  return direct;
}

// It steers at once only if its way has changed by much.
static void set_intent(gp_crowd *crowd, const gp_agent *agent, gp_heading_for next, float reach) {
  uint32_t index = gp_index_of(crowd, agent->slot);
  gp_steering *own = &crowd->steerings.items[index];
  gp_vector way = gp_between(gp_centre_of(crowd->store, agent), next.aim);
  if (own->intent != next.intent || next.intent == GP_STOPS ||
      gp_dot(way, own->heading) < 0.9F * gp_length(way))
    gp_steer_within(crowd, index, 0);
  own->intent = (uint8_t)next.intent;
  own->aim = next.aim;
  own->reach = reach;
  own->speed = top_speed(agent);
}

static void go_own_way(gp_crowd *crowd, const gp_agent *agent) {
  gp_steering_of(crowd, agent)->destination = ~agent->slot;
  gp_steering_of(crowd, agent)->target = 0;
}

void gp_send_disc(gp_crowd *crowd, const gp_agent *agent, gp_position to, gp_intent intent) {
  set_intent(crowd, agent, (gp_heading_for){to, intent}, 0);
  go_own_way(crowd, agent);
}

void gp_drive_disc(gp_crowd *crowd, const gp_agent *agent, gp_vector direction) {
  gp_send_disc(crowd, agent, gp_centre_of(crowd->store, agent), GP_IS_DRIVEN);
  gp_steering_of(crowd, agent)->heading = gp_unit(direction);
  gp_steering_of(crowd, agent)->reach = GP_MIN(gp_length(direction), 1);
  gp_steer_within(crowd, gp_index_of(crowd, agent->slot), 0);
}

// A little inside the distance at which it arrives, so that it does not creep up to that.
static float reach_of(const gp_trip *trip, const gp_heading_for *next) {
  const gp_approach *approach = &gp_pilot_of(trip->agent)->approach;
  if (next->intent == GP_CLOSES)
    return GP_MAX(gp_span(trip->agent, trip->target, approach->within) - 3 * GP_REACH_SLACK, 0);
  bool is_goal = next->intent == GP_STOPS && !trip->own->route.partial && !trip->target;
  float inside = approach->within + gp_bulk(trip->agent) - gp_distance(next->aim, approach->point);
  return is_goal && approach->within > 0 ? GP_MAX(inside, 0) : 0;
}

// Whether nothing that holds it up is going to move.
static bool is_jammed(const gp_crowd *crowd, const gp_agent *agent, const gp_agent *blocker) {
  const gp_steering *own = gp_steering_of(crowd, agent);
  if (!blocker || own->intent == GP_SETTLES) return !own->gives_way;
  const gp_steering *theirs = gp_steering_of(crowd, blocker);
  if (blocker->stance.activity == GP_JAMMED) return true;
  if (theirs->gives_way || theirs->intent == GP_RETURNS) return own->stalled > 3 * GP_PATIENCE;
  bool stands = !gp_is_travelling(theirs) || theirs->halted || theirs->intent == GP_IS_DRIVEN;
  return stands &&
         (own->stalled > 3 * GP_PATIENCE ||
          !gp_may_shove(crowd, gp_index_of(crowd, agent->slot), gp_index_of(crowd, blocker->slot)));
}

static bool is_getting_nowhere(const gp_crowd *crowd, const gp_trip *trip,
                               const gp_agent *blocker) {
  float waited = trip->own->progress.waited;
  if (waited < GP_STRANGERS_PATIENCE) return false;
  gp_cell cell = gp_motor_of(crowd, trip->agent)->cell;
  double speed = top_speed(trip->agent) * gp_terrain_at(&trip->store->map->grid, cell)->speed;
  bool is_stranger = blocker && !gp_are_friends(trip->store, trip->agent, blocker);
  return waited >
         (is_stranger ? GP_STRANGERS_PATIENCE : GP_FRIENDS_PATIENCE) * GP_MAX(2 / speed, 1);
}

static gp_motion endure(gp_crowd *crowd, gp_navigation *navigation, gp_trip *trip,
                        const gp_course *course, float elapsed) {
  gp_agent *agent = trip->agent;
  gp_pilot *pilot = gp_pilot_of(agent);
  const gp_agent *blocker = gp_blocker_of_disc(crowd, agent);
  bool jammed = is_jammed(crowd, agent, blocker);
  pilot->jammed = jammed ? pilot->jammed + elapsed : 0;
  gp_show_activity(agent, jammed ? GP_JAMMED : GP_WAITING, course->next);
  if (jammed && blocker && !pilot->tried_wary && blocker->stance.activity == GP_IDLE &&
      !gp_are_rivals(agent, blocker) && trip->own->goal.strategy == GP_SHORTEST) {
    pilot->tried_wary = true;
    gp_occupancy_claim(&trip->store->occupancy, gp_footprint_of(trip->store, blocker));
    if (gp_seek_way_past(navigation, trip, course, blocker)) gp_wake(trip->store, agent);
  }
  bool is_held_fast = pilot->jammed >= GP_PATIENCE || is_getting_nowhere(crowd, trip, blocker);
  return is_held_fast ? GP_HELD_FAST : GP_WAITED;
}

// It looks again when a part of the leg is behind it, since it may then see further.
static float seconds_to_next_look(const gp_trip *trip, const gp_heading_for *next,
                                  bool is_held_up) {
  float distance = gp_distance(gp_centre_of(trip->store, trip->agent), next->aim);
  float cells = GP_MIN(GP_MAX(distance / 3, 0.5F), trip->target ? 2.0F : 4.0F);
  if (trip->own->goal.kind == GP_AWAY) cells = GP_MIN(cells, 1);
  if (next->intent == GP_SETTLES) return 0.7F;
  return is_held_up ? 0.4F : GP_MIN(cells / top_speed(trip->agent), 1);
}

gp_motion gp_pilot_advance(gp_crowd *crowd, gp_navigation *navigation, gp_trip *trip,
                           const gp_course *course, const gp_heading_for *next) {
  gp_agent *agent = trip->agent;
  gp_pilot *pilot = gp_pilot_of(agent);
  gp_steering *own = gp_steering_of(crowd, agent);
  double clock = gp_clock(trip->store);
  float elapsed = (float)GP_MIN(clock - pilot->last_turn, 1);
  pilot->last_turn = clock;
  gp_progress_add_wait(&trip->own->progress, elapsed);
  bool waits_at_link = is_link(agent, course->next);
  if (waits_at_link && gp_take_link(crowd, agent, course->next)) return GP_MOVED;
  if (waits_at_link) gp_halt_disc(crowd, agent);
  else if (next->intent != GP_SETTLES) set_intent(crowd, agent, *next, reach_of(trip, next));
  own->destination = (uint32_t)agent->stance.destination;
  own->target = trip->target && trip->own->goal.kind == GP_TARGET ? trip->target->slot : 0;
  bool is_held_up = own->stalled >= GP_STALL || next->intent == GP_SETTLES || waits_at_link;
  gp_wake_by(&trip->store->schedule, agent->slot,
             clock + seconds_to_next_look(trip, next, is_held_up));
  if (is_held_up) return endure(crowd, navigation, trip, course, elapsed);
  pilot->jammed = 0;
  pilot->tried_wary = false;
  gp_show_activity(agent, GP_WALKING, 0);
  return is_getting_nowhere(crowd, trip, NULL) ? GP_HELD_FAST : GP_MOVED;
}

#define MEMBER(name) GP_MEMBER(gp_pilot, name)

static const gp_member layout[] = {MEMBER(approach.point.x),
                                   MEMBER(approach.point.y),
                                   MEMBER(approach.within),
                                   MEMBER(approach.passes),
                                   MEMBER(last_turn),
                                   MEMBER(speed_limit),
                                   MEMBER(jammed),
                                   MEMBER(stride),
                                   MEMBER(stride_from),
                                   MEMBER(tried_wary),
                                   {0}};

uint64_t gp_pilot_hash(uint64_t hash, const gp_agent *agent) {
  return gp_layout_hash(hash, layout, gp_pilot_of(agent));
}
