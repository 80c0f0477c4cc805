#include "agents/movement/free/bypass.h"

#include "agents/movement/free/any_angle.h"
#include "agents/movement/free/neighbours.h"
#include "agents/movement/free/placing.h"
#include "agents/navigation/route.h"
#include "agents/navigation/way.h"

// Between two searches of its whole window, a disc only mends the next few cells of its way round.
enum { LOOKS_BETWEEN_SEARCHES = 6, MENDED_CELLS = 6 };
enum { LONGEST_LEG = GP_ANY_ANGLE_RANGE - 1 };

// The part of its way that lies within the search's window.
typedef struct stretch {
  gp_polyline line;
  gp_heading_for last; // the leg that ends the trip
  float reach;         // at which that stops short
  uint32_t first_cell; // how many cells of its route come before the line's second point
  bool is_last;        // it ends the trip
} stretch;

// The next leg, and then up to `most` cells from the start of its route or flow.
static void survey(const gp_trip *trip, const gp_course *course, gp_heading_for next, uint32_t most,
                   stretch *ahead) {
  const gp_mover *mover = gp_mover_of(trip->agent);
  const gp_route *route = &trip->own->route;
  gp_position centre = gp_centre_of(trip->store, trip->agent);
  gp_polyline *line = &ahead->line;
  ahead->first_cell = route->cells.count - GP_MIN(route->out_of_sight, route->cells.count);
  ahead->is_last = false;
  line->count = 1;
  line->points[0] = next.aim;
  if (gp_distance(centre, next.aim) > LONGEST_LEG) {
    line->points[0] = gp_moved(centre, gp_at_most(gp_between(centre, next.aim), LONGEST_LEG));
    return;
  }
  gp_way way = {.count = 0};
  if (course->flow || route->cells.count)
    gp_way_ahead(trip, course->flow, course->next, most, &way);
  gp_way_end_at_link(mover, trip->agent->pose.cell, &way);
  gp_rect window = gp_any_angle_window(trip->agent);
  uint32_t taken = ahead->first_cell;
  while (taken < way.count && gp_rect_has(window, gp_point_of(mover->grid, way.cells[taken])))
    line->points[line->count++] = gp_middle_at(mover, way.cells[taken++]);
  bool is_direct = !way.count && course->next == trip->agent->pose.cell;
  ahead->is_last = next.intent != GP_PASSES || is_direct ||
                   (taken && taken == way.count && gp_trip_ends_at(trip, way.cells[taken - 1]));
  if (!ahead->is_last || next.intent != GP_PASSES) return;
  line->count -= line->count > 1;
  line->points[line->count++] = ahead->last.aim;
}

static gp_rect bounds_of(const gp_polyline *line, gp_position from) {
  gp_rect area = gp_square(gp_point_under(from), 1);
  for (uint32_t i = 0; i < line->count; i++)
    area = gp_rect_union(area, gp_square(gp_point_under(line->points[i]), 1));
  return area;
}

static bool is_cut(const gp_bystanders *bodies, gp_position from, gp_position to) {
  for (uint32_t i = 0; i < bodies->count; i++)
    if (gp_runs_into(&bodies->items[i], from, to, 0)) return true;
  return false;
}

static gp_finish finish_of(const stretch *ahead) {
  return (gp_finish){ahead->line.points[ahead->line.count - 1], ahead->is_last ? ahead->reach : 0};
}

static bool covers(const gp_bystander *body, gp_finish finish) {
  return gp_distance(body->centre, finish.point) + finish.reach <
         body->reach + gp_tuning.bypass_berth;
}

// A stretch must end on free ground. No way leads round those who stand on the goal itself.
static void free_the_end(gp_bystanders *bodies, stretch *ahead) {
  for (uint32_t i = 0; i < bodies->count;) {
    if (!covers(&bodies->items[i], finish_of(ahead))) {
      i++;
    } else if (ahead->is_last || ahead->line.count == 1) {
      bodies->items[i] = bodies->items[--bodies->count];
    } else {
      ahead->line.count--;
      i = 0;
    }
  }
}

// Appends the cells under a straight walk to the scratch `cells`, but for dear ones that it
// brushes.
static bool list_cells(const gp_trip *trip, gp_position from, gp_position to) {
  const gp_mover *mover = gp_mover_of(trip->agent);
  gp_cells *cells = &trip->navigators->cells;
  gp_vector way = gp_between(from, to);
  gp_cell end = gp_anchor_cell(trip->agent, to);
  int samples = (int)GP_MAX(fabsf(way.x), fabsf(way.y)) + 1;
  for (int i = 1; i <= samples; i++) {
    gp_cell cell =
        gp_anchor_cell(trip->agent, gp_moved(from, gp_times(way, (float)i / (float)samples)));
    bool is_new = cell != (cells->count ? cells->items[cells->count - 1] : trip->agent->pose.cell);
    if (is_new && mover->ground[cell] && !gp_is_dearer(mover, cell, end) &&
        !GP_PUSH(trip->store->memory, *cells, cell))
      return false;
  }
  return true;
}

// The route keeps it to a long way round, even once the bystanders are out of its sight.
static void keep_in_route(const gp_trip *trip, const stretch *ahead, const gp_polyline *way) {
  gp_route *route = &trip->own->route;
  const gp_cells *cells = &trip->navigators->cells;
  gp_position from = gp_centre_of(trip->store, trip->agent);
  uint32_t before_last_leg = trip->navigators->cells.count = 0;
  for (uint32_t i = 0; i < way->count; from = way->points[i++]) {
    before_last_leg = cells->count;
    if (!gp_allocated(trip->store, list_cells(trip, from, way->points[i]))) return;
  }
  uint32_t passed = ahead->first_cell + ahead->line.count - 1;
  bool is_whole = ahead->is_last || passed >= route->cells.count;
  if (!gp_route_splice(trip, is_whole ? route->cells.count : passed, cells->items, cells->count))
    return;
  uint32_t after = route->cells.count - before_last_leg;
  route->after_detour = route->detouring && !is_whole ? GP_MIN(route->after_detour, after) : after;
  route->detouring = route->cells.count > route->after_detour;
  route->is_line = false;
  if (!route->current) gp_route_stamp(trip);
}

// Takes the first leg of a way round. False if there is none.
static bool find_way_round(gp_crowd *crowd, gp_trip *trip, stretch *ahead, gp_rect area,
                           gp_heading_for *next) {
  gp_bystanders bodies;
  gp_polyline way;
  gp_list_bystanders(crowd, trip, area, !gp_pilot_of(trip->agent)->spares_friends, &bodies);
  free_the_end(&bodies, ahead);
  if (!gp_find_any_angle(crowd, trip->agent, &bodies, finish_of(ahead), &way)) return false;
  keep_in_route(trip, ahead, &way);
  gp_position centre = gp_centre_of(trip->store, trip->agent);
  uint32_t bend = way.count > 1 && gp_distance(centre, way.points[0]) < gp_tuning.leg_end / 2;
  *next = bend + 1 == way.count && ahead->is_last ? ahead->last
                                                  : (gp_heading_for){way.points[bend], GP_PASSES};
  return true;
}

static bool is_stretch_clear(const gp_crowd *crowd, const gp_trip *trip, stretch *ahead) {
  gp_position from = gp_centre_of(trip->store, trip->agent);
  gp_bystanders bodies;
  gp_list_bystanders(crowd, trip, bounds_of(&ahead->line, from), false, &bodies);
  trip->store->debt += bodies.count;
  free_the_end(&bodies, ahead);
  for (uint32_t i = 0; i + 1 < ahead->line.count; from = ahead->line.points[i++])
    if (is_cut(&bodies, from, ahead->line.points[i])) return false;
  return !is_cut(&bodies, from, gp_finish_from(finish_of(ahead), from));
}

// Whether the leg that its last search gave it still serves.
static bool keeps_leg(const gp_steering *own, gp_position centre) {
  return own->intent == GP_PASSES && gp_distance(centre, own->aim) > 1 && !own->meets_bystander &&
         own->stalled == 0;
}

void gp_bypass(gp_crowd *crowd, gp_trip *trip, gp_course *course, gp_heading_for last,
               gp_heading_for *next) {
  gp_pilot *pilot = gp_pilot_of(trip->agent);
  const gp_steering *own = gp_steering_of(crowd, trip->agent);
  gp_position centre = gp_centre_of(trip->store, trip->agent);
  if (gp_is_zero(own->heading)) { // those who set off at the same moment still seem to stand
    gp_wake_in(trip, 0);
    return;
  }
  bool can_afford = trip->store->debt <= trip->store->credit;
  bool is_due = !pilot->looks_to_bypass && can_afford;
  bool goes_round = pilot->bypasses && trip->own->route.detouring;
  if (pilot->looks_to_bypass) pilot->looks_to_bypass--;
  if (!is_due && goes_round && keeps_leg(own, centre)) {
    *next = (gp_heading_for){own->aim, GP_PASSES};
    return;
  }
  if (!can_afford || (!is_due && !pilot->bypasses)) return;
  bool mends = goes_round && !is_due && own->stalled < GP_STALL;
  if (next->intent != GP_PASSES) last = *next;
  stretch ahead = {.last = last, .reach = gp_reach_of(trip, &last)};
  survey(trip, course, *next, mends ? MENDED_CELLS : GP_LONGEST_WAY, &ahead);
  // A way round is searched again now and then even while it is clear, as they may have left.
  if (is_stretch_clear(crowd, trip, &ahead) && !(goes_round && is_due)) {
    pilot->bypasses = goes_round;
    if (!goes_round) pilot->looks_to_bypass = 0;
    return;
  }
  gp_rect area = mends ? gp_rect_grow(bounds_of(&ahead.line, centre), MENDED_CELLS / 2)
                       : gp_any_angle_window(trip->agent);
  pilot->bypasses = find_way_round(crowd, trip, &ahead, area, next);
  if (!mends) pilot->looks_to_bypass = LOOKS_BETWEEN_SEARCHES;
  else if (!pilot->bypasses) pilot->looks_to_bypass = 0;
  gp_cell first = gp_route_ahead(&trip->own->route, 0);
  if (pilot->bypasses) *course = (gp_course){GP_GO, first ? first : trip->agent->pose.cell, NULL};
}
