// Hub labels, for even ground. A cheapest path turns only at corners of walls and ends of links.
// Each such vertex lists its distance to a few hubs, so that any two share one on a cheapest path
// between them. A lookup finds the first jump points from both ends, and joins their lists.
#pragma once

#include "search/prepare/method.h"

// Labels from the start's side hold ways to hubs, and those of the goal's side ways from them.
// Where all links go both ways, one side serves for both.
enum { GP_START_SIDE, GP_GOAL_SIDE };

// A sweep runs along a diagonal (or a column, with no diagonals), and looks to both sides.
enum { GP_SWEEPS = 4 };

typedef struct gp_outlook {
  uint16_t first_stop[GP_SWEEPS]; // of each sweep from the cell, within its line's; 0 for none
  uint8_t room[8];                // the steps that lead on in each direction, up to UINT8_MAX
} gp_outlook;

// A list is a head, and then the entries of each side.
typedef union gp_label {
  struct {
    uint16_t x, y, counts[2];
  } head;
  struct {
    uint32_t hub, cost;
  } entry;
} gp_label;

// A place where a way to a hub turns. Turn 0 stands for none.
typedef struct gp_turning {
  uint16_t x, y;
  uint32_t next : 31;   // toward the hub
  uint32_t by_link : 1; // the way between the two
} gp_turning;

GP_INLINE gp_point gp_turning_point(gp_turning turn) { return (gp_point){turn.x, turn.y}; }

typedef struct gp_link_end_list {
  gp_cell cell; // first, for gp_find_by_cell
  uint32_t list;
} gp_link_end_list;

// What a lookup has gathered from one of its ends.
typedef struct gp_gathered {
  uint32_t *lists, *ends; // where each list lies, and where its entries end below
  uint32_t list_count;
  GP_LIST(gp_label) entries; // with costs from that end
} gp_gathered;

#define GP_LAST_STOP 0x80000000U
enum { GP_LABEL_BATCH = 8 }; // entries are copied so many at once

typedef struct gp_labels {
  const gp_mover *mover;
  gp_memory *memory;
  gp_cost quantum;
  gp_price price; // in quanta
  int sides;
  gp_outlook *outlooks; // by cell

  // The jump points that sweeps meet, as places in `lists`. A sweep reads them backward, up to
  // one that has GP_LAST_STOP added.
  uint32_t *stops;
  uint32_t *line_starts[GP_SWEEPS];

  gp_label *lists;   // one for each vertex and direction in which it is a jump point
  uint32_t *turn_of; // beside each entry, where its way begins
  gp_turning *turns;
  GP_LIST(gp_link_end_list) link_ends; // sorted by cell
  uint32_t longest_list, most_turns;

  // Scratch for lookups.
  uint32_t *hub_costs; // UINT32_MAX between them
  uint32_t *trail;
  gp_gathered gathered[2];
} gp_labels;

GP_INLINE int gp_sweep_count(const gp_mover *mover) { return mover->diagonal == GP_NEVER ? 2 : 4; }

GP_INLINE int gp_sweep_direction(const gp_mover *mover, int sweep) {
  return mover->diagonal == GP_NEVER ? GP_SOUTH + 4 * sweep : 1 + 2 * sweep;
}

// The straight direction in which a sweep looks, to its left (0) or its right (1).
GP_INLINE int gp_sweep_side(int direction, int side) {
  return gp_turn(direction, (2 * side - 1) * (direction & 1 ? 1 : 2));
}

// Every other sweep looks from its first cell too, so that each straight direction is tried once.
GP_INLINE bool gp_sweep_looks_at_once(int sweep) { return sweep % 2 == 0; }

// Numbers the lines of a direction, from 0 to less than the grid's width and height together.
GP_INLINE int gp_sweep_line(const gp_grid *grid, int direction, gp_point at) {
  int slope = gp_dx[direction] * gp_dy[direction];
  return at.x - slope * at.y + (slope > 0 ? grid->height : 0);
}

GP_INLINE bool gp_has_room(const gp_labels *labels, gp_point from, int direction, int steps) {
  const gp_grid *grid = labels->mover->grid;
  for (gp_cell cell = gp_cell_at(grid, from.x, from.y);; steps -= UINT8_MAX) {
    int room = labels->outlooks[cell].room[direction & 7];
    if (room < UINT8_MAX || steps <= room) return steps <= room;
    cell += (gp_cell)(UINT8_MAX * grid->offsets[direction & 7]);
  }
}

// Whether the straight walk is legal.
GP_INLINE bool gp_is_direct(const gp_labels *labels, gp_point from, gp_point to) {
  gp_legs legs = gp_legs_of(labels->mover, from, to);
  return gp_has_room(labels, from, legs.directions[0], legs.steps[0]) &&
         gp_has_room(labels, legs.ends[0], legs.directions[1], legs.steps[1]);
}

GP_INLINE uint32_t gp_direct_cost(const gp_labels *labels, gp_point a, gp_point b) {
  return (uint32_t)gp_open_cost(labels->price, (gp_point){abs(a.x - b.x), abs(a.y - b.y)});
}

gp_status gp_labels_find(void *tables, gp_lookup *lookup);
