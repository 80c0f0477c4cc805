// Many pursuers of one target share one scent. Floods of several radii write it, each when a
// pursuer finds that what it reads there is too old for its distance.
#ifndef GP_HORDE_H
#define GP_HORDE_H

#include "agents/navigation/goal.h"
#include "search/flood.h"

enum { GP_HORDE_LEVELS = 6, GP_HORDE_HISTORY = 1024 };

// How things stood when a flood began.
typedef struct gp_epoch {
  uint32_t odometer, version;
  gp_cell aim;
} gp_epoch;

typedef struct gp_level {
  gp_flood flood;
  bool wanted;
  uint32_t finished;             // the number of its last whole flood
  uint64_t started, rests_until; // in ticks
} gp_level;

struct gp_horde {
  gp_id target;
  gp_profile *profile;
  double last_read;
  gp_scent scent;
  gp_cells ring; // the cells one step from the target
  gp_cell ring_centre;
  uint64_t ring_version;
  uint32_t floods; // begun so far
  uint32_t slices; // of work done
  bool abandoned;  // the last flood that a teleport overtook was given up
  bool saturated;  // some cells are too far away to be marked
  gp_level levels[GP_HORDE_LEVELS];
  gp_epoch history[GP_HORDE_HISTORY];
};

typedef enum gp_advice {
  GP_TAKE_STEP,
  GP_TAKE_STEP_OR_AWAIT, // a small flood is coming that may know better
  GP_AWAIT_FLOOD,
  GP_GO_ALONE
} gp_advice;

// The horde that serves this agent and goal, or NULL.
gp_horde *gp_horde_of(const gp_world *world, const gp_agent *agent, const gp_goal *goal);

// The same, but it forms one where the target has pursuers enough.
gp_horde *gp_horde_join(gp_world *world, const gp_agent *agent, const gp_goal *goal);

gp_advice gp_horde_advise(gp_world *world, gp_horde *horde, const gp_agent *agent,
                          const gp_goal *goal, gp_cell *next);

// Floods for at most `*allowance` nodes, and takes them off it. False if there was no work.
bool gp_horde_work(gp_world *world, gp_horde *horde, uint64_t *allowance);

// Frees the hordes whose target is gone, or that nobody has read since that time.
void gp_hordes_disband(gp_world *world, double unread_since);

#endif
