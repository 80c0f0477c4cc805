#include "agents/store/teams.h"

void gp_teams_free(gp_teams *teams, gp_memory *memory) {
  for (uint32_t i = 0; i < teams->all.count; i++) {
    gp_free(memory, teams->all.items[i].members.items);
    gp_free(memory, teams->all.items[i].allies.items);
  }
  gp_free(memory, teams->all.items);
  gp_free(memory, teams->memberships.items);
}

bool gp_teams_include(gp_teams *teams, gp_memory *memory, uint32_t team) {
  if (!team) return true;
  if (!GP_RESERVE(memory, teams->all, (size_t)team + 1)) return false;
  teams->all.count = GP_MAX(teams->all.count, team + 1);
  return true;
}

uint32_t gp_teams_next_free(gp_teams *teams, uint32_t after) {
  while (gp_team_is_used(teams, teams->used_up_to + 1)) teams->used_up_to++;
  uint32_t number = GP_MAX(after, teams->used_up_to) + 1;
  while (gp_team_is_used(teams, number)) number++;
  return number;
}

static void free_if_unused(gp_teams *teams, uint32_t number) {
  if (gp_team_is_used(teams, number)) return;
  teams->used_up_to = GP_MIN(teams->used_up_to, number - 1);
  teams->has_freed = true;
}

void gp_teams_note_order(gp_teams *teams, uint32_t team, int change) {
  teams->all.items[team].named_by += (uint32_t)change;
  free_if_unused(teams, team);
}

bool gp_teams_reserve(gp_teams *teams, gp_memory *memory, uint32_t team, uint32_t slot_count) {
  if (!GP_RESERVE(memory, teams->memberships, slot_count) || !gp_teams_include(teams, memory, team))
    return false;
  return !team || GP_RESERVE(memory, teams->all.items[team].members,
                             (size_t)teams->all.items[team].members.count + 1);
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
  own->odometer = own->members.count ? own->odometer + 1 : 0;
  free_if_unused(teams, team);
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
  if (!gp_teams_include(teams, memory, GP_MAX(a, b))) return false;
  gp_team *first = &teams->all.items[a], *second = &teams->all.items[b];
  if (!GP_RESERVE(memory, first->allies, (size_t)first->allies.count + 1) ||
      !GP_RESERVE(memory, second->allies, (size_t)second->allies.count + 1))
    return false;
  set_ally(first, b, allied);
  set_ally(second, a, allied);
  free_if_unused(teams, a);
  free_if_unused(teams, b);
  return true;
}
