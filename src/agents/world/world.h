// A world: agents on a map, their clock, and what happened to them.
#ifndef GP_WORLD_H
#define GP_WORLD_H

#include "agents/navigation/planner.h"
#include "search/map.h"

#define GP_MAX_AGENTS 1000000

// Moments closer than this are the same, so that sixty ticks of 1/60 make a second.
#define GP_INSTANT 1e-7

enum { GP_PAGE = 64 };

// Agents never move in memory. Their alarms lie apart, so a tick skims those that sleep.
typedef struct gp_page {
  double wake[GP_PAGE];    // when each next decides where to step
  float deadline[GP_PAGE]; // no later than when its order's timers or sight need a look
  float soonest;           // no later than any of those
  int steppers;            // how many have the order to step
  uint64_t queueing;       // a bit for each that may be held up
  gp_agent agents[GP_PAGE];
} gp_page;

// A step onto a trigger, or the end of an order.
typedef struct gp_event {
  gp_id agent;
  gp_cell cell; // 0 for the end of an order
  uint32_t tag; // the caller's, to tell its own outcomes apart
  uint8_t terrain, order, outcome;
} gp_event;

typedef struct gp_stats {
  uint64_t nodes, steps;
} gp_stats;

struct gp_world {
  gp_map *map;
  gp_memory *memory;
  uint64_t budget; // 0 for the default
  uint64_t random;

  GP_LIST(gp_page *) pages;
  uint32_t slot_count, free_slot; // slot 0 is nobody
  uint32_t oldest, newest, count;
  int largest_body;

  uint32_t *occupants; // by cell: the slot of the solid agent on it
  uint32_t *blocks;    // by block of cells: the first agent whose corner is in it
  int block_columns;

  double start, now; // of the last tick
  double clock;      // the moment of the decision being made
  double elapsed;    // as the host counts it; `now` leaves out most of a huge tick
  uint64_t ticks;
  uint16_t round;
  uint32_t goes_first; // the slot of an agent that must act before the one now deciding
  bool target_left;    // an agent that others pursued was removed
  bool failed;         // memory ran out
  GP_LIST(uint32_t) due, waiting;

  gp_planner planner;
  GP_LIST(gp_rect) bodies;  // scratch
  gp_cells cells;           // scratch
  GP_LIST(gp_event) events; // the caller reads and removes them
  gp_stats stats;
};

typedef enum gp_placing { GP_PLACED, GP_ON_WALL, GP_OCCUPIED, GP_NOT_PLACED } gp_placing;

// Call gp_world_free even if this fails. The world must not move afterwards.
bool gp_world_init(gp_world *world, gp_map *map, uint64_t seed, uint64_t budget);
void gp_world_free(gp_world *world);

// GP_NOT_PLACED means that memory ran out. Unless they succeed, these three change nothing.
gp_placing gp_world_spawn(gp_world *world, const gp_traits *traits, gp_point at, gp_agent **agent);
gp_placing gp_world_place(gp_world *world, gp_agent *agent, gp_point at);
gp_placing gp_world_set_traits(gp_world *world, gp_agent *agent, const gp_traits *traits);

void gp_world_remove(gp_world *world, gp_agent *agent);

// False if memory ran out. Agents that could not act then try again in the next tick.
bool gp_world_tick(gp_world *world, double dt);

uint64_t gp_world_checksum(const gp_world *world);

GP_INLINE gp_page *gp_page_of(const gp_world *world, uint32_t slot) {
  return world->pages.items[slot / GP_PAGE];
}

GP_INLINE gp_agent *gp_agent_in(const gp_world *world, uint32_t slot) {
  return &gp_page_of(world, slot)->agents[slot % GP_PAGE];
}

static inline uint32_t gp_world_next_slot(const gp_world *world) {
  return world->free_slot ? world->free_slot : world->slot_count;
}

// NULL once it has been removed.
GP_INLINE gp_agent *gp_agent_with(const gp_world *world, gp_id id) {
  if (!id) return NULL;
  gp_agent *agent = gp_agent_in(world, (uint32_t)id);
  return agent->generation == id >> 32 ? agent : NULL;
}

GP_INLINE double *gp_wake(const gp_world *world, uint32_t slot) {
  return &gp_page_of(world, slot)->wake[slot % GP_PAGE];
}

GP_INLINE void gp_set_deadline(const gp_world *world, uint32_t slot, float deadline) {
  gp_page *page = gp_page_of(world, slot);
  page->deadline[slot % GP_PAGE] = deadline;
  page->soonest = GP_MIN(page->soonest, deadline);
}

// Makes the agent decide afresh as soon as its step ends.
static inline void gp_rouse(gp_world *world, const gp_agent *agent) {
  *gp_wake(world, agent->slot) = agent->step_end;
}

// Passes on whether an allocation worked, and notes it if not.
static inline bool gp_got(gp_world *world, bool allocated) {
  world->failed |= !allocated;
  return allocated;
}

#define GP_EACH_AGENT(agent, world)                                                                \
  for (gp_agent *agent = (world)->oldest ? gp_agent_in(world, (world)->oldest) : NULL; agent;      \
       agent = agent->newer ? gp_agent_in(world, agent->newer) : NULL)

#endif
