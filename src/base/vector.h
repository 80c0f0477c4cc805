// Positions, and vectors between them. All of it uses only + - * / and square roots, which give
// the same bits on every platform. As y points down, the right of (x, y) is (-y, x).
#pragma once

#include <math.h>

#include "base/compiler.h"

#define GP_PI 3.14159265F

// Whole coordinates are cell centres. A float would be too coarse on a large grid.
typedef struct gp_position {
  double x, y;
} gp_position;

typedef struct gp_vector {
  float x, y;
} gp_vector;

GP_INLINE gp_vector gp_between(gp_position from, gp_position to) {
  return (gp_vector){(float)(to.x - from.x), (float)(to.y - from.y)};
}

GP_INLINE gp_position gp_moved(gp_position from, gp_vector by) {
  return (gp_position){from.x + by.x, from.y + by.y};
}

GP_INLINE gp_vector gp_plus(gp_vector a, gp_vector b) { return (gp_vector){a.x + b.x, a.y + b.y}; }
GP_INLINE gp_vector gp_minus(gp_vector a, gp_vector b) { return (gp_vector){a.x - b.x, a.y - b.y}; }
GP_INLINE gp_vector gp_times(gp_vector a, float by) { return (gp_vector){a.x * by, a.y * by}; }
GP_INLINE gp_vector gp_right_of(gp_vector a) { return (gp_vector){-a.y, a.x}; }
GP_INLINE float gp_dot(gp_vector a, gp_vector b) { return a.x * b.x + a.y * b.y; }

// Above 0 where b points to the right of a.
GP_INLINE float gp_cross(gp_vector a, gp_vector b) { return a.x * b.y - a.y * b.x; }

GP_INLINE float gp_length(gp_vector a) { return sqrtf(gp_dot(a, a)); }
GP_INLINE bool gp_is_zero(gp_vector a) { return (a.x == 0) & (a.y == 0); }

GP_INLINE float gp_distance(gp_position a, gp_position b) { return gp_length(gp_between(a, b)); }

// Zero stays zero.
GP_INLINE gp_vector gp_unit(gp_vector a) { return gp_times(a, 1 / sqrtf(gp_dot(a, a) + 1e-30F)); }

GP_INLINE gp_vector gp_at_most(gp_vector a, float length) {
  float share = length / sqrtf(gp_dot(a, a) + 1e-30F);
  return gp_times(a, GP_MIN(share, 1));
}

// Rotates clockwise by up to pi radians. It uses the Taylor series of the half angle, since sinf
// and cosf differ between platforms.
GP_INLINE gp_vector gp_rotated(gp_vector a, float angle) {
  float x = angle / 2, xx = x * x;
  float sine = x * (1 - xx * (1 / 6.0F) * (1 - xx * (1 / 20.0F) * (1 - xx * (1 / 42.0F))));
  float cosine = 1 - xx / 2 * (1 - xx * (1 / 12.0F) * (1 - xx * (1 / 30.0F)));
  return gp_plus(gp_times(a, 1 - 2 * sine * sine), gp_times(gp_right_of(a), 2 * sine * cosine));
}

// Turns one unit vector toward another by at most that angle.
GP_INLINE gp_vector gp_turned_toward(gp_vector from, gp_vector to, float angle) {
  float cosine = gp_dot(from, to);
  if (angle >= GP_PI || (cosine >= 1 - angle * angle * 0.4F && angle < 1.5F)) return to;
  gp_vector turned = gp_rotated(from, gp_cross(from, to) < 0 ? -angle : angle);
  return cosine >= gp_dot(from, turned) ? to : turned;
}
