// Points, rectangles and lists of them, as the user gives and gets them.
#pragma once

#include "binding/grid.h"

// A place for an agent: a cell, and in a free world an offset from its middle.
typedef struct gpl_spot {
  gp_position position; // the nearest that is inside the grid
  gp_point cell;
  gp_vector offset;
  bool is_inside;
} gpl_spot;

// From the two arguments at `index`, and from a point.
gpl_spot gpl_spot_at(lua_State *L, const gpl_handle *world, int index);
gpl_spot gpl_spot_of(lua_State *L, const gpl_handle *world, int index, const char *name);

// The arguments x, y, w, h. False unless all of the rectangle is inside.
bool gpl_rectangle(lua_State *L, const gpl_grid *grid, int index, gp_rect *area);

// An edit must lie inside the grid, so these raise an error where it does not.
_Noreturn void gpl_edit_outside(lua_State *L, const gpl_grid *grid, int index, const char *what);
gp_point gpl_edited_cell(lua_State *L, const gpl_grid *grid, int index);
gp_rect gpl_edited_rectangle(lua_State *L, const gpl_grid *grid, int index);

// The points of a list that lie inside the grid. A userdata left on the stack owns the memory.
typedef struct gpl_points {
  gp_areas areas;
  const uint32_t *positions; // in the list, from 1
  uint32_t outside;          // how many were left out
} gpl_points;

// Whether a table is a point, and not a list of them.
bool gpl_is_one_point(lua_State *L, int index);

// One point stands for a list of one.
size_t gpl_count_points(lua_State *L, int index, const char *name);
gpl_points gpl_point_list(lua_State *L, const gpl_grid *grid, int index, const char *name);

// Such a list, in which each point may have a `cost`. It leaves a second userdata if they differ.
typedef struct gpl_goals {
  gpl_points points;
  gp_goals goals;
  double least_cost;
} gpl_goals;

gpl_goals gpl_goal_list(lua_State *L, const gpl_grid *grid, int index);

// Sets a position of the list on top of the stack to { x = ..., y = ... }.
void gpl_put_point(lua_State *L, gp_point origin, gp_point point, uint32_t position);

// Pushes the cells as a list of points. They must not be scratch that a finaliser can reach.
int gpl_push_points(lua_State *L, const gpl_grid *grid, const gp_cell *cells, uint32_t count);
