#include "grid/ray.h"

#include <math.h>

#define SKIN 1e-9  // by which a disc is smaller, and a point larger
#define TOUCH 1e-7 // a start that is no deeper in a cell than this only touches it
#define NEVER 2.0  // as a share of the way

// A ray as one cell meets it, with that cell's centre as the origin.
typedef struct sweep {
  double from[2], by[2], radius;
} sweep;

static double earlier(double a, double b) { return a < b ? a : b; }

// The slab method, for a box of those half sides.
static double enters_box(const sweep *ray, double half_x, double half_y) {
  const double halves[] = {half_x, half_y};
  double enters = -INFINITY, leaves = INFINITY;
  for (int axis = 0; axis < 2; axis++) {
    double from = ray->from[axis], by = ray->by[axis];
    if (by == 0 && fabs(from) >= halves[axis]) return NEVER;
    if (by == 0) continue;
    enters = GP_MAX(enters, (-copysign(halves[axis], by) - from) / by);
    leaves = GP_MIN(leaves, (copysign(halves[axis], by) - from) / by);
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
  return across > 0 && down > 0 ? sqrt(across * across + down * down) : GP_MAX(across, down);
}

// The cell, grown by the radius, is two boxes and four circles.
static double enters_cell(const sweep *ray, bool is_leaving) {
  double distance = signed_distance(ray->from[0], ray->from[1]), gap = distance - ray->radius;
  if (is_leaving && distance <= 0) return NEVER;
  if (gap < -TOUCH && !is_leaving) return 0;
  double longer = GP_MAX(fabs(ray->by[0]), fabs(ray->by[1]));
  if (longer == 0) return NEVER;
  if (gap <= 0) {
    double nudge = 100 * TOUCH / longer;
    double x = ray->from[0] + ray->by[0] * nudge, y = ray->from[1] + ray->by[1] * nudge;
    return signed_distance(x, y) < distance - SKIN ? 0 : NEVER;
  }
  double first =
      earlier(enters_box(ray, 0.5 + ray->radius, 0.5), enters_box(ray, 0.5, 0.5 + ray->radius));
  for (int corner = 0; corner < 4; corner++)
    first = earlier(first, enters_circle(ray, corner & 1 ? 0.5 : -0.5, corner & 2 ? 0.5 : -0.5));
  return first;
}

// Whether the cell is well clear of the endless line (-1), surely hit by the ray (1), or neither.
GP_INLINE int judge_roughly(const sweep *ray, double length) {
  double half = (fabs(ray->by[0]) + fabs(ray->by[1])) / 2;
  double aside = fabs(ray->from[0] * ray->by[1] - ray->from[1] * ray->by[0]) - half;
  double along = -(ray->from[0] * ray->by[0] + ray->from[1] * ray->by[1]);
  if (aside > (ray->radius + TOUCH) * length) return -1;
  return aside < (ray->radius - TOUCH) * length && along > half && along + half < length * length;
}

GP_INLINE double meet(const gp_ray *ray, gp_point cell, double length, bool is_exact) {
  sweep own = {{ray->from.x - cell.x, ray->from.y - cell.y},
               {ray->to.x - ray->from.x, ray->to.y - ray->from.y},
               GP_MAX(ray->radius - SKIN, SKIN)};
  int verdict = judge_roughly(&own, length);
  if (verdict < 0) return NEVER;
  return verdict > 0 && !is_exact ? 0 : enters_cell(&own, ray->is_leaving);
}

// The cell at a position along one axis, but no further out than the grid's border.
GP_INLINE int cell_along(double position, int size) {
  return (int)GP_MIN(GP_MAX(position + 1.5, 0), size + 1) - 1;
}

// It goes line by line of cells along the longer axis, and tries those that the sweep covers.
GP_INLINE bool cast(const gp_grid *grid, const gp_ray *ray, gp_hit *hit, bool is_exact) {
  const int sizes[] = {grid->width, grid->height}, strides[] = {1, grid->stride};
  const double from[] = {ray->from.x, ray->from.y};
  const double by[] = {ray->to.x - from[0], ray->to.y - from[1]};
  int major = fabs(by[1]) > fabs(by[0]), minor = !major, step = by[major] < 0 ? -1 : 1;
  gp_point start = {cell_along(from[0], sizes[0]), cell_along(from[1], sizes[1])};
  *hit = (gp_hit){0, start};
  if (fabs(from[0] - start.x) > 0.5 || fabs(from[1] - start.y) > 0.5) return true;
  hit->share = NEVER;
  double reach = ray->radius + TOUCH, length = sqrt(by[0] * by[0] + by[1] * by[1]);
  double run = GP_MAX(fabs(by[major]), SKIN), slope = by[minor] * step / run;
  double half = fabs(slope) / 2 + reach * GP_MAX(length / run, 1);
  int first = cell_along(from[major] - step * reach, sizes[major]);
  int last = cell_along(from[major] + by[major] + step * reach, sizes[major]);
  const uint8_t *cells = grid->cells + gp_cell_at(grid, 0, 0), bar = (uint8_t)(ray->dearest - 1);
  for (int line = first; (last - line) * step >= 0; line += step) {
    if (is_exact && (line - from[major]) * step - 0.5 - reach > hit->share * run) break;
    double middle = from[minor] + (line - from[major]) * slope;
    int end = cell_along(middle + half, sizes[minor]);
    for (int across = cell_along(middle - half, sizes[minor]); across <= end; across++) {
      uint8_t rank = ray->ranks[cells[line * strides[major] + across * strides[minor]]];
      if (rank && rank - 1 <= bar) continue;
      gp_point cell = major ? (gp_point){across, line} : (gp_point){line, across};
      double share = meet(ray, cell, length, is_exact);
      if (share < hit->share) *hit = (gp_hit){share, cell};
      if (!is_exact && share <= 1) return true;
    }
  }
  return hit->share <= 1;
}

bool gp_raycast(const gp_grid *grid, const gp_ray *ray, gp_hit *hit) {
  return cast(grid, ray, hit, true);
}

bool gp_ray_is_clear(const gp_grid *grid, const gp_ray *ray) {
  gp_hit hit;
  return !cast(grid, ray, &hit, false);
}
