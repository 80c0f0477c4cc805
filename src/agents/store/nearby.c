#include "agents/store/nearby.h"

#include <stdlib.h>

gp_agent *gp_agent_at(const gp_store *store, gp_point at) {
  uint32_t solid = gp_occupancy_holder(&store->occupancy, gp_square(at, 1), 0);
  if (solid) return gp_agent_in(store, solid);
  gp_rect blocks = gp_occupancy_blocks(&store->occupancy, gp_square(at, 1));
  GP_EACH_SLOT(slot, &store->occupancy, blocks) {
    if (gp_rect_has(gp_body_of(gp_agent_in(store, slot)), at)) return gp_agent_in(store, slot);
  }
  return NULL;
}

static int by_distance(const void *first, const void *second) {
  const gp_nearby *a = first, *b = second;
  if (a->distance_squared != b->distance_squared)
    return a->distance_squared < b->distance_squared ? -1 : 1;
  return gp_slot_of(a->id) < gp_slot_of(b->id) ? -1 : 1;
}

static int clamped(double value, int last) { return (int)GP_MAX(GP_MIN(value, last), 0); }

static double gap_to(double value, int low, int high) {
  return value < low ? low - value : GP_MAX(value - high, 0);
}

bool gp_agents_near(const gp_store *store, double x, double y, double radius,
                    gp_nearby_list *found) {
  gp_rect all = gp_grid_bounds(&store->map->grid);
  gp_rect area = {clamped(x - radius, all.x1), clamped(y - radius, all.y1),
                  clamped(x + radius, all.x1), clamped(y + radius, all.y1)};
  gp_rect blocks = gp_occupancy_blocks(&store->occupancy, area);
  found->count = 0;
  GP_EACH_SLOT(slot, &store->occupancy, blocks) {
    const gp_agent *agent = gp_agent_in(store, slot);
    gp_rect body = gp_body_of(agent);
    double dx = gap_to(x, body.x0, body.x1), dy = gap_to(y, body.y0, body.y1);
    gp_nearby nearby = {dx * dx + dy * dy, gp_id_of(agent)};
    if (nearby.distance_squared <= radius * radius + 1e-9 &&
        !GP_PUSH(store->memory, *found, nearby))
      return false;
  }
  if (found->count) qsort(found->items, found->count, sizeof *found->items, by_distance);
  return true;
}
