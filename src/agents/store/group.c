#include "agents/store/group.h"

#include <string.h>

#include "base/random.h"

bool gp_group_copy(gp_memory *memory, gp_group *copy, const gp_group *group) {
  *copy = *group;
  if (group->count <= 1) return true;
  copy->many = gp_alloc(memory, group->count, sizeof(gp_id));
  if (copy->many) memcpy(copy->many, group->many, group->count * sizeof(gp_id));
  else *copy = (gp_group){0};
  return copy->count > 0;
}

void gp_group_free(gp_memory *memory, gp_group *group) {
  if (group->count > 1) gp_free(memory, group->many);
  *group = (gp_group){0};
}

bool gp_group_equal(const gp_group *a, const gp_group *b) {
  if (a->team != b->team || a->count != b->count) return false;
  if (a->count > 1) return !memcmp(a->many, b->many, a->count * sizeof(gp_id));
  return a->count == 0 || a->one == b->one;
}

uint64_t gp_group_hash(const gp_group *group) {
  uint64_t hash = gp_hash(group->team, group->count == 1 ? group->one : 0);
  for (uint32_t i = 0; group->count > 1 && i < group->count; i++)
    hash += gp_hash(0, group->many[i]);
  return hash;
}

bool gp_group_has(const gp_group *group, const gp_agent *other) {
  if (group->team) return other->traits.team == group->team;
  if (group->count == 1) return group->one == gp_id_of(other);
  for (uint32_t i = 0; i < group->count; i++)
    if (group->many[i] == gp_id_of(other)) return true;
  return false;
}

gp_agent *gp_group_any(const gp_store *store, const gp_group *group, const gp_agent *but) {
  gp_ids members = gp_group_members(store, group);
  for (uint32_t i = 0; i < members.count; i++) {
    gp_agent *member = gp_agent_with(store, members.items[i]);
    if (member && member != but) return member;
  }
  return NULL;
}

uint32_t gp_group_odometer(const gp_store *store, const gp_group *group) {
  gp_ids members = gp_group_members(store, group);
  if (group->team) return members.count ? store->teams.all.items[group->team].odometer : 0;
  uint32_t sum = 0;
  for (uint32_t i = 0; i < members.count; i++) {
    const gp_agent *member = gp_agent_with(store, members.items[i]);
    sum += member ? member->pose.odometer : 0U - GP_TELEPORT;
  }
  return sum;
}

typedef struct finder {
  const gp_agent *agent;
  gp_rect body;
  int reach;
  gp_agent_test test;
  void *context;
  gp_agent *best;
  int64_t least;
} finder;

GP_INLINE void consider(finder *find, gp_agent *other) {
  if (!other || other->slot == find->agent->slot) return;
  gp_point gap = gp_rect_gap(find->body, gp_body_of(other));
  int64_t rank = gp_distance_squared(gap, (gp_point){0, 0}) << 24 | other->slot;
  if (GP_MAX(gap.x, gap.y) > find->reach || rank >= find->least) return;
  if (find->test && !find->test(find->context, other)) return;
  find->best = other;
  find->least = rank;
}

gp_agent *gp_group_find(const gp_store *store, const gp_group *group, const gp_agent *agent,
                        int reach, gp_agent_test test, void *context) {
  enum { MEMBERS_PER_BLOCK = 8 };
  finder find = {agent, gp_body_of(agent), reach, test, context, NULL, INT64_MAX};
  gp_ids members = gp_group_members(store, group);
  if (group->team && members.count > MEMBERS_PER_BLOCK) {
    gp_rect blocks = gp_occupancy_blocks(&store->occupancy, gp_rect_grow(find.body, reach));
    if (gp_rect_area(blocks) * MEMBERS_PER_BLOCK < members.count) {
      GP_EACH_SLOT(slot, &store->occupancy, blocks) {
        gp_agent *other = gp_agent_in(store, slot);
        if (other->traits.team == group->team) consider(&find, other);
      }
      return find.best;
    }
  }
  for (uint32_t i = 0; i < members.count; i++)
    consider(&find, gp_agent_with(store, members.items[i]));
  return find.best;
}

gp_agent *gp_group_nearest(const gp_store *store, const gp_group *group, const gp_agent *agent) {
  gp_agent *close = group->team ? gp_group_find(store, group, agent, GP_BLOCK, NULL, NULL) : NULL;
  return close ? close : gp_group_find(store, group, agent, GP_MAX_SIDE, NULL, NULL);
}
