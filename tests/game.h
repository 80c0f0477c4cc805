// A seeded game on the core alone, with an allocator that can be made to fail.
#ifndef TESTS_GAME_H
#define TESTS_GAME_H

#include "agents/world/world.h"
#include "search/prepare/prepare.h"

enum { GAME_MUD = GP_WALL + 1, GAME_AGENTS = 24 };

typedef struct game {
  gp_memory memory;
  long allocations, failing; // the allocation with that number fails
  gp_map map;
  gp_world *world;         // NULL until it is populated
  gp_profile *profiles[2]; // for bodies of one and of two cells
  gp_id agents[GAME_AGENTS];
  uint64_t random;
  bool is_free; // set it before populating
} game;

// These return false if memory ran out. Call game_close in any case.
bool game_open(game *play, int side, gp_diagonal diagonal, long failing);
bool game_populate(game *play);
bool game_turn(game *play); // an edit, an order and a tick
bool game_tick(game *play);
void game_close(game *play);

gp_point game_point(game *play);

#endif
