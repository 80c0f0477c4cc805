// Keeps opposite streams to the right of each other. Agents claim the cells that they are about to
// walk, and a step against another's claim has a toll while there is room further right. Claims
// take work, so they are made only in districts that have traffic in both directions.
#pragma once

#include "agents/navigation/trip.h"

enum { GP_CLAIMED_STEPS = 8 };

#define GP_AFTER_AGENTS 0x80000000U // marks a goal that is no cell

// A record that an agent is passing in some direction, and when that expires.
typedef struct gp_passer {
  uint32_t until; // in sixteenths of a second
  uint32_t goal;  // its cell, or a hash of its targets
  uint32_t slot;
} gp_passer;

GP_INLINE uint32_t gp_sixteenths(double seconds) { return (uint32_t)(int64_t)(seconds * 16); }

// The time wraps round, so an expiry counts only if it lies within the next 64 seconds.
GP_INLINE bool gp_is_still_passing(gp_passer passer, uint32_t now) {
  return passer.until - now - 1 < 16 * 64;
}

typedef struct gp_district {
  gp_passer passers[8]; // by direction
} gp_district;

typedef struct gp_claim {
  gp_passer passer;
  gp_cell cell : 28;
  uint32_t direction : 4;
} gp_claim;

typedef struct gp_lanes {
  gp_district *districts;
  int columns, rows;
  gp_claim *claims; // a hash table in which the newer claim wins; NULL before the first
  uint32_t claim_count, claim_mask;
} gp_lanes;

bool gp_lanes_init(gp_lanes *lanes, const gp_grid *grid);
bool gp_lanes_make_claims(gp_lanes *lanes, const gp_grid *grid);
void gp_lanes_free(gp_lanes *lanes, gp_memory *memory);

// Notes that the agent is going that way, and tells whether anyone near by is coming the other.
bool gp_lanes_announce(gp_lanes *lanes, const gp_trip *trip, int direction);

// Claims the cells of its way, and tells whether any of them has a toll.
bool gp_lanes_claim(gp_lanes *lanes, const gp_trip *trip, const gp_cell *way, uint32_t count);

// Whether entering the cell in that direction is driving on the wrong side.
bool gp_lanes_have_toll(const gp_lanes *lanes, const gp_trip *trip, gp_cell cell, int direction);

bool gp_lanes_have_claim(const gp_lanes *lanes, const gp_trip *trip, gp_cell cell);
