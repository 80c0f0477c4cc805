#include "game.h"

#include <stdlib.h>

#include "agents/orders/orders.h"
#include "base/random.h"
#include "grid/maze.h"

static void *allocate(void *context, size_t size) {
  game *play = context;
  return ++play->allocations == play->failing ? NULL : calloc(1, size);
}

static void release(void *context, void *block, size_t size) {
  (void)context, (void)size;
  free(block);
}

static uint32_t roll(game *play, uint32_t sides) { return gp_random_below(&play->random, sides); }

gp_point game_point(game *play) {
  gp_point point;
  point.x = (int32_t)roll(play, (uint32_t)play->map.grid.width);
  point.y = (int32_t)roll(play, (uint32_t)play->map.grid.height);
  return point;
}

static gp_cell random_cell(game *play) {
  gp_point point = game_point(play);
  return gp_cell_at(&play->map.grid, point.x, point.y);
}

bool game_open(game *play, int side, gp_diagonal diagonal, long failing) {
  const gp_terrain terrains[] = {{.cost = 1, .speed = 1},
                                 {.cost = 1, .speed = 1, .blocked = true, .opaque = true},
                                 {.cost = 2.5, .speed = 0.7, .trigger = true}};
  *play =
      (game){.memory = {allocate, release, play, 0}, .failing = failing, .random = (uint64_t)side};
  if (!gp_map_init(&play->map, &play->memory, side, side, terrains, GP_COUNT(terrains)) ||
      !gp_maze(&play->map.grid, GP_BACKTRACKER, 1, 0.7))
    return false;
  gp_grid_fill(&play->map.grid, (gp_rect){1, 1, side / 2, side / 2}, GP_FLOOR);
  gp_movement movement = gp_movement_default(&play->map.grid, diagonal, 1.4142135623730951);
  for (; movement.size <= 2; movement.size++) {
    play->profiles[movement.size - 1] = gp_map_profile(&play->map, &movement);
    if (!play->profiles[movement.size - 1]) return false;
  }
  return true;
}

bool game_populate(game *play) {
  play->has_world = true;
  if (!gp_world_init(&play->world, &play->map, 7, 300)) return false;
  for (uint32_t i = 0; i < GAME_AGENTS; i++) {
    gp_traits traits = {play->profiles[i == 5], 3 + i % 4 * 0.9, 8, -0.5F, i % 3, true, false};
    gp_placing placing;
    do placing = gp_world_spawn(&play->world, &traits, game_point(play), &play->agents[i]);
    while (placing == GP_ON_WALL || placing == GP_OCCUPIED);
    if (placing != GP_PLACED) return false;
  }
  return true;
}

static bool edit(game *play) {
  gp_grid *grid = &play->map.grid;
  uint32_t kind = roll(play, 40);
  if (kind == 0) return gp_profile_prepare(play->profiles[0]);
  gp_cell a = random_cell(play), b = random_cell(play);
  bool done = kind != 1 || a == b || gp_grid_link(grid, a, b, GP_UNIT, a < b);
  if (kind >= 2 && kind < 8)
    gp_grid_fill(grid, gp_body(grid, a, 1), (uint8_t)(GP_FLOOR + kind % 3));
  gp_profile_mend_landmarks(play->map.profiles);
  return done;
}

static bool give_order(game *play) {
  static const gp_order_kind kinds[] = {GP_CHASE, GP_CHASE, GP_FOLLOW, GP_FOLLOW,
                                        GP_GO_TO, GP_FLEE,  GP_WANDER};
  gp_order order = gp_default_order(kinds[roll(play, GP_COUNT(kinds))]);
  uint64_t targets[] = {gp_id_of(play->agents[0]), gp_id_of(play->agents[1])};
  gp_roster rosters[2] = {{targets, gp_order_has_targets(&order) ? 1 + roll(play, 8) / 7 : 0}};
  order.cell = random_cell(play);
  order.near = order.kind == GP_FLEE ? 12 : 1;
  if (order.kind == GP_FOLLOW) order.far = 2;
  if (order.kind == GP_WANDER) order.amount = 4;
  uint32_t who = gp_order_has_targets(&order) ? 2 + roll(play, GAME_AGENTS - 2) : roll(play, 4);
  return gp_order_give(&play->world, play->agents[who], &order, rosters);
}

bool game_turn(game *play) {
  bool done = edit(play) && give_order(play) && gp_world_tick(&play->world, 0.1);
  play->world.events.count = 0;
  return done;
}

void game_close(game *play) {
  if (play->has_world) gp_world_free(&play->world);
  gp_map_free(&play->map);
}
