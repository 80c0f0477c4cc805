// What each way of preparing provides: stages that build its tables in small pieces, so that the
// work can be spread over frames, and a lookup in those tables.
#pragma once

#include "search/path.h"

// Effort is counted work, in units that take about a nanosecond. No clock is ever read.
enum { GP_EFFORT_PER_NODE = 40 };

// Tables count costs in quanta. From this many on, a cost stands for "no way, or too far to say".
enum { GP_FAR = (1 << 30) - 1 };

typedef enum gp_stage_result {
  GP_STAGE_GOES_ON,
  GP_STAGE_DONE,
  GP_STAGE_GIVES_UP, // the tables would be too large, or no gain
  GP_STAGE_NO_MEMORY
} gp_stage_result;

typedef struct gp_build {
  const gp_profile *profile; // on a copy of the grid, which no edit changes
  gp_memory *kept;           // lasts as long as the tables do
  gp_memory *scratch;        // is freed after the last stage
  gp_cost quantum;           // divides the cost of every step
  uint64_t room;             // the bytes that it may keep, counted alike on every platform
  uint64_t to_beat;          // the effort of a typical search without these tables
  uint64_t effort;           // so far
  uint32_t turn;             // how often the present stage has been called before
  void *tables, *state;      // the method's own, from `kept` and from `scratch`
} gp_build;

typedef gp_stage_result (*gp_stage)(gp_build *build);

// A question about two open cells.
typedef struct gp_lookup {
  gp_cell start, goal;
  gp_path *path;     // for the answer
  gp_memory *memory; // the path's
  uint64_t effort;   // that it took
} gp_lookup;

typedef struct gp_index_method {
  gp_prepare_method name;
  const gp_stage *stages; // ends with NULL

  // GP_OK with a cheapest path, GP_NO_MEMORY, or GP_UNREACHABLE where none costs under GP_FAR.
  gp_status (*find)(void *tables, gp_lookup *lookup);
} gp_index_method;

// The stages that place landmarks. `tables` must be blank landmarks, which they fill.
extern const gp_stage gp_landmark_stages[];

// Coarse tiles have larger leaves, and so take less memory and more time.
extern const gp_index_method gp_labels_method, gp_tiles_method, gp_coarse_tiles_method;

// For a stage that takes one turn for each of `count` things.
static inline gp_stage_result gp_next_turn(const gp_build *build, uint32_t count) {
  return build->turn + 1 < count ? GP_STAGE_GOES_ON : GP_STAGE_DONE;
}

// Subtracts bytes from the memory budget. False if they don't fit.
static inline bool gp_claim_room(gp_build *build, uint64_t bytes) {
  if (bytes > build->room) return false;
  build->room -= bytes;
  return true;
}

static inline int32_t gp_quanta(gp_cost cost, gp_cost quantum) {
  return (int32_t)GP_MIN(cost / quantum, GP_FAR);
}
