// A short search for a disc's way round bystanders and walls, at any angle (Lazy Theta*). Its nodes
// are the middles of the cells near by, and a ring of points round each bystander.
#pragma once

#include "agents/movement/free/bystanders.h"

enum { GP_ANY_ANGLE_RANGE = 20, GP_MOST_BENDS = 64 };

typedef struct gp_polyline {
  uint32_t count;
  gp_position points[GP_MOST_BENDS]; // after the start
} gp_polyline;

// To come within `reach` of a point, with no wall between.
typedef struct gp_finish {
  gp_position point;
  float reach;
} gp_finish;

static inline gp_position gp_finish_from(gp_finish finish, gp_position from) {
  return gp_moved(finish.point, gp_at_most(gp_between(finish.point, from), finish.reach));
}

// The cells that the search covers.
static inline gp_rect gp_any_angle_window(const gp_agent *agent) {
  return gp_grid_clip(gp_mover_of(agent)->grid,
                      gp_rect_grow(gp_square(gp_corner_of(agent), 1), GP_ANY_ANGLE_RANGE));
}

// False if there is no way, or memory runs out. Its work is added to the store's debt.
bool gp_find_any_angle(gp_crowd *crowd, const gp_agent *agent, const gp_bystanders *bodies,
                       gp_finish finish, gp_polyline *way);

void gp_any_angle_free(gp_crowd *crowd);
