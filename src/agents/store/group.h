// The agents that an order names: one, a list, or whoever is in a team.
#pragma once

#include "agents/store/store.h"

// A zeroed group is empty. A list may hold agents that have since been removed.
typedef struct gp_group {
  uint32_t team;  // 0 for a list
  uint32_t count; // of the list
  union {
    gp_id one; // which is usual, and needs no allocation
    gp_id *many;
  };
} gp_group;

typedef struct gp_ids {
  const gp_id *items;
  uint32_t count;
} gp_ids;

static inline gp_group gp_group_of(const gp_agent *agent) {
  return (gp_group){.count = 1, .one = gp_id_of(agent)};
}

static inline bool gp_group_is_set(const gp_group *group) { return group->team || group->count; }

GP_INLINE gp_ids gp_group_members(const gp_store *store, const gp_group *group) {
  if (!group->team) return (gp_ids){group->count > 1 ? group->many : &group->one, group->count};
  if (group->team >= store->teams.all.count) return (gp_ids){NULL, 0};
  const gp_team *team = &store->teams.all.items[group->team];
  return (gp_ids){team->members.items, team->members.count};
}

// Gives `copy` a list of its own. When memory runs out it returns false, and `copy` is empty.
bool gp_group_copy(gp_memory *memory, gp_group *copy, const gp_group *group);
void gp_group_free(gp_memory *memory, gp_group *group);

bool gp_group_equal(const gp_group *a, const gp_group *b);
uint64_t gp_group_hash(const gp_group *group);

// Whether `other` is in it and alive.
bool gp_group_has(const gp_group *group, const gp_agent *other);

// A living member other than `but`, or NULL.
gp_agent *gp_group_any(const gp_store *store, const gp_group *group, const gp_agent *but);

enum { GP_FEW = 12 };

typedef struct gp_few {
  const gp_agent *agents[GP_FEW]; // nearest first
  int64_t ranks[GP_FEW];
  uint32_t count;
} gp_few;

// Grows with every step of any member.
uint32_t gp_group_odometer(const gp_store *store, const gp_group *group);

typedef bool (*gp_agent_test)(void *context, const gp_agent *other);

// Which members count: those within `reach` cells on both axes that pass the test, if there is one.
typedef struct gp_filter {
  int reach;
  gp_agent_test test;
  void *context;
} gp_filter;

// The nearest member that passes the filter, or NULL.
const gp_agent *gp_group_find(const gp_store *store, const gp_group *group, const gp_agent *agent,
                              gp_filter filter);

static inline const gp_agent *gp_group_nearest(const gp_store *store, const gp_group *group,
                                               const gp_agent *agent) {
  return gp_group_find(store, group, agent, (gp_filter){.reach = GP_MAX_SIDE});
}

// Up to `most` of the nearest members that pass the filter. Some that are much farther than the
// first may be left out.
void gp_group_gather(const gp_store *store, const gp_group *group, const gp_agent *agent,
                     gp_filter filter, uint32_t most, gp_few *found);
