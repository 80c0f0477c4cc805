// Teams, by the host's numbers from 1: who is in each, and which are allied.
#pragma once

#include "agents/store/traits.h"

typedef struct gp_team {
  GP_LIST(gp_id) members;
  GP_LIST(uint32_t) allies;
  uint32_t odometer; // the sum of its members' steps; joining or leaving counts as one
  uint32_t named_by; // running orders
} gp_team;

typedef struct gp_membership {
  uint32_t team, index; // among its members
} gp_membership;

typedef struct gp_teams {
  GP_LIST(gp_team) all;
  GP_LIST(gp_membership) memberships; // by slot
  uint32_t used_up_to;                // no number up to this one is free
  bool has_freed;                     // since the host last asked
} gp_teams;

void gp_teams_free(gp_teams *teams, gp_memory *memory);

// Makes room for the team, and for one more member of it whose slot is below `slot_count`.
bool gp_teams_reserve(gp_teams *teams, gp_memory *memory, uint32_t team, uint32_t slot_count);

// Makes room for the team alone.
bool gp_teams_include(gp_teams *teams, gp_memory *memory, uint32_t team);

// A number is in use while its team has a member or an ally, or a running order names it.
static inline bool gp_team_is_used(const gp_teams *teams, uint32_t number) {
  const gp_team *team = number < teams->all.count ? &teams->all.items[number] : NULL;
  return team && (team->members.count || team->allies.count || team->named_by);
}

// The lowest number above `after` that is not in use.
uint32_t gp_teams_next_free(gp_teams *teams, uint32_t after);

// Counts an order that names the team (`change` is 1), or no longer does (-1).
void gp_teams_note_order(gp_teams *teams, uint32_t team, int change);

// Swaps a member with the one at that index.
void gp_teams_reorder(gp_teams *teams, uint32_t slot, uint32_t index);

// Team 0 keeps no list of members.
void gp_teams_join(gp_teams *teams, uint32_t team, gp_id id);
void gp_teams_leave(gp_teams *teams, uint32_t team, gp_id id);

static inline void gp_teams_note_steps(gp_teams *teams, uint32_t team, uint32_t steps) {
  if (team) teams->all.items[team].odometer += steps;
}

// Makes or ends an alliance. False, with nothing changed, when memory runs out.
bool gp_teams_ally(gp_teams *teams, gp_memory *memory, uint32_t a, uint32_t b, bool allied);

// Whether they are one team or allies. Team 0 is nobody's friend.
static inline bool gp_teams_friendly(const gp_teams *teams, uint32_t a, uint32_t b) {
  if (a == b || !a) return a != 0;
  const gp_team *team = &teams->all.items[a];
  for (uint32_t i = 0; i < team->allies.count; i++)
    if (team->allies.items[i] == b) return true;
  return false;
}
