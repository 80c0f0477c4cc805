// Spreads the chasers of one target over the ways that lead to it, by the penalty method: ground
// near the others' routes costs more.
#pragma once

#include "agents/navigation/trip.h"

enum { GP_FLANKERS = 32, GP_FLANK_MAP_SIDE = 48 };

// Those who have lately planned a flanking route. A zeroed one is empty.
typedef struct gp_flankers {
  gp_id ids[GP_FLANKERS];
  uint32_t next;
} gp_flankers;

// How many of the others' routes pass near each block of cells round a chase.
typedef struct gp_flank_map {
  gp_point origin;
  int block; // cells a side
  uint8_t routes[GP_FLANK_MAP_SIDE][GP_FLANK_MAP_SIDE];
} gp_flank_map;

// Whether it is near enough to its target for flanking to matter, and far enough to choose.
bool gp_should_flank(const gp_trip *trip);

// Counts the agent among the flankers, and maps the routes of the others.
void gp_flank_survey(gp_flankers *flankers, const gp_trip *trip, gp_flank_map *map);

// The extra cost of a step onto a cell, given the step's plain price.
gp_cost gp_flank_penalty(const gp_flank_map *map, const gp_grid *grid, gp_cell cell, gp_cost price);
