#include "grid/ray.h"

#include <math.h>

#define SKIN 1e-9  // by which a disc is smaller, and a point larger
#define TOUCH 1e-7 // a start that is no deeper in a cell than this only touches it
#define NEVER 2.0  // as a share of the way

// A ray as one cell meets it, with that cell's centre as the origin.
typedef struct sweep {
  double from[2], by[2], radius;
} sweep;

// The slab method, for a box of those half sides.
static double enters_box(const sweep *ray, double half_x, double half_y) {
  const double halves[] = {half_x, half_y};
  double enters = -INFINITY, leaves = INFINITY;
  for (int axis = 0; axis < 2; axis++) {
    double from = ray->from[axis], by = ray->by[axis];
    if (by == 0 && fabs(from) >= halves[axis]) return NEVER;
    if (by == 0) continue;
    enters = fmax(enters, (-copysign(halves[axis], by) - from) / by);
    leaves = fmin(leaves, (copysign(halves[axis], by) - from) / by);
  }
  return enters < leaves && enters >= 0 ? enters : NEVER;
}

static double enters_circle(const sweep *ray, double x, double y) {
  double dx = x - ray->from[0], dy = y - ray->from[1];
  double length = sqrt(ray->by[0] * ray->by[0] + ray->by[1] * ray->by[1]);
  double along = (dx * ray->by[0] + dy * ray->by[1]) / length;
  double aside = (dx * ray->by[1] - dy * ray->by[0]) / length;
  if (!(fabs(aside) < ray->radius)) return NEVER;
  double enters = along - sqrt(ray->radius * ray->radius - aside * aside);
  return enters >= 0 ? enters / length : NEVER;
}

// From the cell's edge, and below 0 inside it.
static double signed_distance(double x, double y) {
  double across = fabs(x) - 0.5, down = fabs(y) - 0.5;
  return across > 0 && down > 0 ? sqrt(across * across + down * down) : fmax(across, down);
}

// The cell, grown by the radius, is two boxes and four circles.
static double enters_cell(const sweep *ray) {
  double distance = signed_distance(ray->from[0], ray->from[1]), gap = distance - ray->radius;
  if (gap < -TOUCH) return 0;
  double longer = fmax(fabs(ray->by[0]), fabs(ray->by[1]));
  if (longer == 0) return NEVER;
  if (gap <= 0) {
    double nudge = 100 * TOUCH / longer;
    double x = ray->from[0] + ray->by[0] * nudge, y = ray->from[1] + ray->by[1] * nudge;
    return signed_distance(x, y) < distance - SKIN ? 0 : NEVER;
  }
  double first =
      fmin(enters_box(ray, 0.5 + ray->radius, 0.5), enters_box(ray, 0.5, 0.5 + ray->radius));
  for (int corner = 0; corner < 4; corner++)
    first = fmin(first, enters_circle(ray, corner & 1 ? 0.5 : -0.5, corner & 2 ? 0.5 : -0.5));
  return first;
}

static void try_cell(const gp_grid *grid, const gp_ray *ray, gp_point cell, gp_hit *hit) {
  if (gp_rect_has(gp_grid_bounds(grid), cell) &&
      ray->passes[grid->cells[gp_cell_at(grid, cell.x, cell.y)]])
    return;
  sweep own = {{ray->from[0] - cell.x, ray->from[1] - cell.y},
               {ray->to[0] - ray->from[0], ray->to[1] - ray->from[1]},
               fmax(ray->radius - SKIN, SKIN)};
  double share = enters_cell(&own);
  if (share < hit->share) *hit = (gp_hit){share, cell};
}

// The cell at a position along one axis, but no further out than the grid's border.
static int cell_along(double position, int size) {
  return (int)fmin(fmax(floor(position + 0.5), -1), size);
}

// It goes line by line of cells along the longer axis, and tries those that the sweep covers.
bool gp_raycast(const gp_grid *grid, const gp_ray *ray, gp_hit *hit) {
  const int sizes[] = {grid->width, grid->height};
  const double by[] = {ray->to[0] - ray->from[0], ray->to[1] - ray->from[1]};
  int major = fabs(by[1]) > fabs(by[0]), minor = !major, step = by[major] < 0 ? -1 : 1;
  double reach = ray->radius + TOUCH, length = fmax(fabs(by[major]), SKIN);
  int last = cell_along(ray->to[major] + step * reach, sizes[major]);
  gp_point start = {cell_along(ray->from[0], sizes[0]), cell_along(ray->from[1], sizes[1])};
  *hit = (gp_hit){0, start};
  if (fabs(ray->from[0] - start.x) > 0.5 || fabs(ray->from[1] - start.y) > 0.5) return true;
  hit->share = NEVER;
  for (int line = cell_along(ray->from[major] - step * reach, sizes[major]);
       (last - line) * step >= 0; line += step) {
    double middle = (line - ray->from[major]) * step;
    double enters = fmax((middle - 0.5 - reach) / length, 0),
           leaves = fmin((middle + 0.5 + reach) / length, 1);
    if (enters > hit->share) break;
    double a = ray->from[minor] + by[minor] * enters, b = ray->from[minor] + by[minor] * leaves;
    int end = cell_along(fmax(a, b) + reach, sizes[minor]);
    for (int across = cell_along(fmin(a, b) - reach, sizes[minor]); across <= end; across++)
      try_cell(grid, ray, major ? (gp_point){across, line} : (gp_point){line, across}, hit);
  }
  return hit->share <= 1;
}
