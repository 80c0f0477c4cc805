#include "agents/store/occupancy.h"

#include <stdlib.h>

enum { BLOCK = 8 };

bool gp_space_init(gp_world *world) {
  const gp_grid *grid = &world->map->grid;
  world->block_columns = grid->width / BLOCK + 1;
  size_t block_count = (size_t)world->block_columns * (size_t)(grid->height / BLOCK + 1);
  world->occupants = gp_alloc(world->memory, grid->cell_count, sizeof *world->occupants);
  world->blocks = gp_alloc(world->memory, block_count, sizeof *world->blocks);
  return world->occupants && world->blocks;
}

void gp_space_free(gp_world *world) {
  gp_free(world->memory, world->occupants);
  gp_free(world->memory, world->blocks);
}

static uint32_t *block_of(const gp_world *world, gp_cell cell) {
  gp_point at = gp_point_of(&world->map->grid, cell);
  return &world->blocks[at.y / BLOCK * world->block_columns + at.x / BLOCK];
}

static void join_block(gp_world *world, gp_agent *agent, uint32_t *block) {
  agent->block_previous = 0;
  agent->block_next = *block;
  if (*block) gp_agent_in(world, *block)->block_previous = agent->slot;
  *block = agent->slot;
}

static void leave_block(gp_world *world, const gp_agent *agent, uint32_t *block) {
  uint32_t previous = agent->block_previous, next = agent->block_next;
  *(previous ? &gp_agent_in(world, previous)->block_next : block) = next;
  if (next) gp_agent_in(world, next)->block_previous = previous;
}

GP_INLINE void mark(uint32_t *occupant, uint32_t slot, bool holds) {
  if (holds) *occupant = slot;
  else if (*occupant == slot) *occupant = 0; // in a swap, the other may be here already
}

GP_INLINE void mark_body(gp_world *world, const gp_agent *agent, bool holds) {
  if (!agent->traits.solid) return;
  if (gp_mover_of(agent)->size == 1) {
    mark(&world->occupants[agent->cell], agent->slot, holds);
    return;
  }
  gp_rect body = gp_body_of(agent);
  GP_EACH_CELL(cell, &world->map->grid, body) {
    mark(&world->occupants[cell], agent->slot, holds);
  }
}

void gp_space_add(gp_world *world, gp_agent *agent) {
  world->largest_body = GP_MAX(world->largest_body, gp_mover_of(agent)->size);
  mark_body(world, agent, true);
  join_block(world, agent, block_of(world, agent->cell));
}

void gp_space_remove(gp_world *world, gp_agent *agent) {
  mark_body(world, agent, false);
  leave_block(world, agent, block_of(world, agent->cell));
}

void gp_space_move(gp_world *world, gp_agent *agent, gp_cell to) {
  uint32_t *old_block = block_of(world, agent->cell), *new_block = block_of(world, to);
  mark_body(world, agent, false);
  agent->cell = to;
  mark_body(world, agent, true);
  if (old_block == new_block) return;
  leave_block(world, agent, old_block);
  join_block(world, agent, new_block);
}

gp_agent *gp_space_holder(const gp_world *world, gp_rect area, uint32_t but, uint32_t nor) {
  GP_EACH_CELL(cell, &world->map->grid, area) {
    uint32_t slot = world->occupants[cell];
    if (slot && slot != but && slot != nor) return gp_agent_in(world, slot);
  }
  return NULL;
}

// The blocks that hold the corner of any body that overlaps an area.
static gp_rect blocks_over(const gp_world *world, gp_rect area) {
  area.x0 -= world->largest_body - 1;
  area.y0 -= world->largest_body - 1;
  area = gp_grid_clip(&world->map->grid, area);
  return (gp_rect){area.x0 / BLOCK, area.y0 / BLOCK, area.x1 / BLOCK, area.y1 / BLOCK};
}

#define EACH_SLOT(slot, world, area)                                                               \
  for (int row = (area).y0; row <= (area).y1; row++)                                               \
    for (int column = (area).x0; column <= (area).x1; column++)                                    \
      for (uint32_t slot = (world)->blocks[row * (world)->block_columns + column]; slot;           \
           slot = gp_agent_in(world, slot)->block_next)

gp_agent *gp_space_agent_at(const gp_world *world, gp_point at) {
  gp_agent *solid = gp_space_holder(world, gp_square(at, 1), 0, 0);
  if (solid) return solid;
  gp_rect blocks = blocks_over(world, gp_square(at, 1));
  EACH_SLOT(slot, world, blocks) {
    if (gp_rect_has(gp_body_of(gp_agent_in(world, slot)), at)) return gp_agent_in(world, slot);
  }
  return NULL;
}

static int by_distance(const void *first, const void *second) {
  const gp_nearby *a = first, *b = second;
  if (a->distance_squared != b->distance_squared)
    return a->distance_squared < b->distance_squared ? -1 : 1;
  return (uint32_t)a->id < (uint32_t)b->id ? -1 : 1;
}

static int clamped(double value, int last) { return (int)GP_MAX(GP_MIN(value, last), 0); }

static double gap_to(double value, int low, int high) {
  return value < low ? low - value : GP_MAX(value - high, 0);
}

bool gp_space_near(const gp_world *world, double x, double y, double radius,
                   gp_nearby_list *found) {
  gp_rect all = gp_grid_bounds(&world->map->grid);
  gp_rect blocks =
      blocks_over(world, (gp_rect){clamped(x - radius, all.x1), clamped(y - radius, all.y1),
                                   clamped(x + radius, all.x1), clamped(y + radius, all.y1)});
  found->count = 0;
  EACH_SLOT(slot, world, blocks) {
    const gp_agent *agent = gp_agent_in(world, slot);
    gp_rect body = gp_body_of(agent);
    double dx = gap_to(x, body.x0, body.x1), dy = gap_to(y, body.y0, body.y1);
    gp_nearby nearby = {dx * dx + dy * dy, gp_id_of(agent)};
    if (nearby.distance_squared <= radius * radius + 1e-9 &&
        !GP_PUSH(world->memory, *found, nearby))
      return false;
  }
  if (found->count) qsort(found->items, found->count, sizeof *found->items, by_distance);
  return true;
}
