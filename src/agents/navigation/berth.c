#include "agents/navigation/berth.h"

#include "agents/navigation/progress.h"
#include "agents/navigation/route.h"
#include "search/line.h"

enum { WIDEST = 20, SCANNED = 20, SLACK = 2 };

typedef struct corner {
  gp_cell cell;   // diagonally beside the wall's corner
  int outward;    // the diagonal that leads away from that
  uint32_t steps; // along the way
} corner;

static int outward_of(const gp_mover *mover, gp_cell cell) {
  const uint8_t *ground = mover->ground;
  for (int direction = 1; direction < 8; direction += 2) {
    if (!ground[gp_neighbour(mover->grid, cell, direction)] &&
        ground[gp_neighbour(mover->grid, cell, gp_turn(direction, 1))] &&
        ground[gp_neighbour(mover->grid, cell, gp_turn(direction, -1))])
      return gp_turn(direction, 4);
  }
  return GP_NO_DIRECTION;
}

// The open side of a diagonal step that cuts a corner, or else the step's own end.
static gp_cell nearest_to_wall(const gp_mover *mover, gp_cell from, gp_cell to) {
  int direction = gp_direction_between(mover->grid, from, to);
  gp_cell right = gp_neighbour(mover->grid, from, gp_turn(direction, 1));
  gp_cell left = gp_neighbour(mover->grid, from, gp_turn(direction, -1));
  if (!(direction & 1) || !mover->ground[right] == !mover->ground[left]) return to;
  return mover->ground[right] ? right : left;
}

// Whether the way turns toward the wall there, and does not just brush it.
static bool wraps(const gp_trip *trip, const gp_way *way, corner turn) {
  enum { ONWARD = 6 };
  const gp_grid *grid = &trip->store->map->grid;
  gp_point from = gp_corner_of(trip->agent), at = gp_point_of(grid, turn.cell);
  gp_point to = gp_point_of(grid, way->cells[GP_MIN(turn.steps + ONWARD, way->count) - 1]);
  int dx = at.x - from.x, dy = at.y - from.y;
  int wall_side = dy * gp_dx[turn.outward] - dx * gp_dy[turn.outward];
  return (dx * (to.y - at.y) - dy * (to.x - at.x)) * wall_side > 0;
}

static corner next_corner(const gp_trip *trip, const gp_way *way) {
  const gp_mover *mover = gp_mover_of(trip->agent);
  const gp_berth *last = &trip->own->route.berth;
  for (uint32_t i = last->steps_back; i + 2 < way->count; i++) {
    if (mover->grid->hex || mover->moves[way->cells[i]] == GP_ALL_MOVES)
      continue; // nothing is beside it
    gp_cell from = i ? way->cells[i - 1] : trip->agent->pose.cell;
    gp_cell cell = nearest_to_wall(mover, from, way->cells[i]);
    corner turn = {cell, outward_of(mover, cell), i + 1};
    if (turn.outward != GP_NO_DIRECTION && cell != last->corner && wraps(trip, way, turn))
      return turn;
  }
  return (corner){0};
}

// Counts the moving agents that are abreast of this one, on the side of the wall.
static int count_inside(const gp_trip *trip, corner turn) {
  const gp_mover *mover = gp_mover_of(trip->agent);
  gp_point at = gp_corner_of(trip->agent), to = gp_point_of(mover->grid, turn.cell);
  int dx = to.x - at.x, dy = to.y - at.y, count = 0;
  int side = dy * gp_dx[turn.outward] - dx * gp_dy[turn.outward];
  int heading = gp_direction(dx * dx * 6 > dy * dy ? dx : 0, dy * dy * 6 > dx * dx ? dy : 0);
  int inward = gp_turn(heading, side > 0 ? 2 : -2);
  gp_cell cell = trip->agent->pose.cell;
  if (side == 0) inward = gp_turn(turn.outward, 4);
  for (int i = 0; i < SCANNED && mover->moves[cell] & gp_move_bit(inward); i++) {
    cell = gp_neighbour(mover->grid, cell, inward);
    const gp_agent *other = gp_occupant(trip->store, trip->agent, cell);
    count += other && other->stance.activity != GP_IDLE;
  }
  return count;
}

static uint8_t dearest_ground(const gp_trip *trip) {
  const gp_mover *mover = gp_mover_of(trip->agent);
  return GP_MAX(mover->ground[trip->agent->pose.cell], mover->commonest);
}

// Replaces the route's next `replaced` cells by two straight lines, to `point` and on to `end`.
// Returns the steps of the second, or -1 if either is blocked.
static int walk_by(const gp_trip *trip, gp_cell point, gp_cell end, uint32_t replaced) {
  enum { LONGEST = GP_LONGEST_WAY + 4 * WIDEST };
  const gp_mover *mover = gp_mover_of(trip->agent);
  gp_route *route = &trip->own->route;
  gp_cell here = trip->agent->pose.cell, cells[LONGEST];
  int there = gp_open_steps(mover, gp_cell_gap(mover->grid, here, point));
  int back = gp_open_steps(mover, gp_cell_gap(mover->grid, point, end));
  if (!there || there + back > LONGEST ||
      gp_line_walk(mover, here, point, dearest_ground(trip), cells) == GP_NO_COST ||
      gp_line_walk(mover, point, end, dearest_ground(trip), cells + there) == GP_NO_COST ||
      !gp_route_splice(trip, replaced, cells, (uint32_t)(there + back)))
    return -1;
  route->after_detour = route->cells.count - (uint32_t)there;
  route->detouring = true;
  return back;
}

// How many lanes there is room for, on both sides of the wall's corner.
static int clearance(const gp_mover *mover, corner turn) {
  int least = WIDEST;
  for (int side = -1; side <= 1; side += 2) {
    gp_cell beside_wall = gp_neighbour(mover->grid, turn.cell, gp_turn(turn.outward, 3 * side));
    least = gp_room(mover, beside_wall, gp_turn(turn.outward, side), least);
  }
  return least;
}

// `replaced` cells of the route lead up to the corner. With none beyond those, a flow takes over.
static bool go_wide(const gp_trip *trip, corner turn, int width, uint32_t replaced) {
  const gp_mover *mover = gp_mover_of(trip->agent);
  gp_route *route = &trip->own->route;
  gp_cell point = turn.cell;
  int room = 0;
  width = GP_MIN(width, clearance(mover, turn));
  for (; room < width && mover->moves[point] & gp_move_bit(turn.outward); room++) {
    gp_cell further = gp_neighbour(mover->grid, point, turn.outward);
    if (mover->ground[further] > dearest_ground(trip) || mover->moves[further] != GP_ALL_MOVES)
      break;
    point = further;
  }
  gp_point at = gp_corner_of(trip->agent), near = gp_point_of(mover->grid, turn.cell);
  gp_point wide = gp_point_of(mover->grid, point);
  if ((wide.x - at.x) * (near.x - at.x) + (wide.y - at.y) * (near.y - at.y) <= 0)
    return false; // it would be turning back
  bool has_route = replaced < route->cells.count;
  int back =
      room ? walk_by(trip, point, has_route ? gp_route_ahead(route, replaced - 1) : point, replaced)
           : -1;
  if (back >= 0) route->berth = (gp_berth){turn.cell, (uint8_t)room, (uint8_t)back};
  return back >= 0;
}

// The width of berth that would take it straight on, if that is not much more than `width`.
// Else `width`.
static int own_lane(const gp_trip *trip, corner turn, int width) {
  gp_point at = gp_corner_of(trip->agent), to = gp_point_of(&trip->store->map->grid, turn.cell);
  int across = (at.x - to.x) * gp_dx[turn.outward], down = (at.y - to.y) * gp_dy[turn.outward];
  int lane = GP_MAX(across, down);
  return lane > 0 && lane <= width + SLACK ? lane : width;
}

// The route leads back to the corner that it has just passed, so it cuts across to a later cell.
static bool cut_across(const gp_trip *trip, const gp_way *way, uint32_t steps) {
  for (; steps > 1; steps /= 2)
    if (walk_by(trip, way->cells[steps - 1], way->cells[steps - 1], steps) >= 0) return true;
  return false;
}

bool gp_give_berth(const gp_trip *trip, const gp_flow *flow, gp_cell next) {
  gp_route *route = &trip->own->route;
  gp_way way;
  gp_way_ahead(trip, flow, next, GP_LONGEST_WAY, &way);
  gp_way_end_at_link(gp_mover_of(trip->agent), trip->agent->pose.cell, &way);
  corner turn = next_corner(trip, &way);
  bool was_abeam = gp_is_abeam(route);
  // The next look can wait until it is nearer to a corner.
  trip->own->berth_check =
      trip->agent->pose.odometer + (turn.cell ? turn.steps / 4 : way.count / 4);
  bool bends_on =
      was_abeam && turn.cell &&
      gp_angle(turn.outward, outward_of(gp_mover_of(trip->agent), route->berth.corner)) <= 2;
  int lanes_each = turn.cell && clearance(gp_mover_of(trip->agent), turn) > WIDEST * 3 / 4 ? 2 : 1;
  int width = !turn.cell ? 0
              : bends_on ? route->berth.width
                         : lanes_each * count_inside(trip, turn);
  route->berth = (gp_berth){0};
  if (width && !gp_is_shuffling(trip) &&
      go_wide(trip, turn, own_lane(trip, turn, width), flow ? 0 : turn.steps)) {
    if (flow) gp_route_stamp(trip);
    return true;
  }
  return was_abeam && !flow && cut_across(trip, &way, turn.cell ? turn.steps : way.count);
}

// The corner that it is rounding, unless an edit has removed that.
static bool find_rounded(const gp_trip *trip, corner *turn) {
  gp_cell cell = trip->own->route.berth.corner;
  *turn = (corner){cell, outward_of(gp_mover_of(trip->agent), cell), 0};
  return turn->outward != GP_NO_DIRECTION;
}

static bool set_width(const gp_trip *trip, corner turn, int width) {
  const gp_route *route = &trip->own->route;
  uint32_t beyond = route->after_detour - route->berth.steps_back;
  return width != route->berth.width && go_wide(trip, turn, width, route->cells.count - beyond);
}

bool gp_change_berth(const gp_trip *trip) {
  corner turn;
  return find_rounded(trip, &turn) &&
         set_width(trip, turn, own_lane(trip, turn, trip->own->route.berth.width));
}

void gp_narrow_berth(const gp_trip *trip) {
  int width = trip->own->route.berth.width;
  corner turn;
  if (width > 1 && find_rounded(trip, &turn) && !count_inside(trip, turn))
    set_width(trip, turn, width - 1);
}
