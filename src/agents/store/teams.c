#include "agents/store/teams.h"

void gp_teams_free(gp_teams *teams, gp_memory *memory) {
  for (uint32_t i = 0; i < teams->all.count; i++) {
    gp_free(memory, teams->all.items[i].members.items);
    gp_free(memory, teams->all.items[i].allies.items);
  }
  gp_free(memory, teams->all.items);
  gp_free(memory, teams->memberships.items);
}

// NULL when memory runs out.
static gp_team *team_numbered(gp_teams *teams, gp_memory *memory, uint32_t number) {
  if (!GP_RESERVE(memory, teams->all, (size_t)number + 1)) return NULL;
  teams->all.count = GP_MAX(teams->all.count, number + 1);
  return &teams->all.items[number];
}

bool gp_teams_reserve(gp_teams *teams, gp_memory *memory, uint32_t team, uint32_t slot_count) {
  if (!GP_RESERVE(memory, teams->memberships, slot_count)) return false;
  if (!team) return true;
  gp_team *own = team_numbered(teams, memory, team);
  return own && GP_RESERVE(memory, own->members, (size_t)own->members.count + 1);
}

void gp_teams_join(gp_teams *teams, uint32_t team, gp_id id) {
  teams->memberships.items[gp_slot_of(id)] = (gp_membership){0};
  if (!team) return;
  gp_team *own = &teams->all.items[team];
  teams->memberships.items[gp_slot_of(id)] = (gp_membership){team, own->members.count};
  own->members.items[own->members.count++] = id;
  own->odometer++;
}

void gp_teams_leave(gp_teams *teams, uint32_t team, gp_id id) {
  if (!team) return;
  gp_team *own = &teams->all.items[team];
  uint32_t place = teams->memberships.items[gp_slot_of(id)].index;
  gp_id last = own->members.items[place] = own->members.items[--own->members.count];
  teams->memberships.items[gp_slot_of(last)].index = place;
  teams->memberships.items[gp_slot_of(id)] = (gp_membership){0};
  own->odometer++;
}

void gp_teams_reorder(gp_teams *teams, uint32_t slot, uint32_t index) {
  gp_membership *own = &teams->memberships.items[slot];
  gp_id *members = teams->all.items[own->team].members.items, other = members[index];
  members[index] = members[own->index];
  members[own->index] = other;
  teams->memberships.items[gp_slot_of(other)].index = own->index;
  own->index = index;
}

static void set_ally(gp_team *team, uint32_t other, bool allied) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < team->allies.count; i++)
    if (team->allies.items[i] != other) team->allies.items[kept++] = team->allies.items[i];
  if (allied) team->allies.items[kept++] = other;
  team->allies.count = kept;
}

bool gp_teams_ally(gp_teams *teams, gp_memory *memory, uint32_t a, uint32_t b, bool allied) {
  if (a == b) return true;
  if (!team_numbered(teams, memory, GP_MAX(a, b))) return false;
  gp_team *first = &teams->all.items[a], *second = &teams->all.items[b];
  if (!GP_RESERVE(memory, first->allies, (size_t)first->allies.count + 1) ||
      !GP_RESERVE(memory, second->allies, (size_t)second->allies.count + 1))
    return false;
  set_ally(first, b, allied);
  set_ally(second, a, allied);
  return true;
}
