#include "agents/store/nearby.h"

#include <stdlib.h>

#include "agents/store/discs.h"

// The nearest disc whose centre is in the cell or that covers its middle. Solid ones come first.
static gp_agent *disc_at(const gp_store *store, gp_point at) {
  gp_position middle = {at.x, at.y};
  gp_rect blocks = gp_blocks_round(store, middle, 0);
  gp_agent *best = NULL;
  float least = INFINITY;
  GP_EACH_SLOT(slot, &store->occupancy, blocks) {
    gp_agent *agent = gp_agent_in(store, slot);
    gp_position centre = gp_centre_of(store, agent);
    float distance = gp_distance(middle, centre),
          rank = distance + (agent->traits.solid ? 0.0F : 64.0F);
    bool covers =
        distance < agent->traits.radius || gp_rect_has(gp_square(at, 1), gp_point_under(centre));
    if (!covers || rank >= least) continue;
    best = agent;
    least = rank;
  }
  return best;
}

gp_agent *gp_agent_at(const gp_store *store, gp_point at) {
  if (store->is_free) return disc_at(store, at);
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

static double squared_gap(const gp_store *store, const gp_agent *agent, double x, double y) {
  if (store->is_free) {
    gp_position centre = gp_centre_of(store, agent);
    double dx = x - centre.x, dy = y - centre.y, gap = sqrt(dx * dx + dy * dy) - gp_bulk(agent);
    return gap > 0 ? gap * gap : 0;
  }
  gp_rect body = gp_body_of(agent);
  if (store->map->grid.hex) {
    gp_position own = gp_hex_on_page(&store->map->grid, (gp_position){body.x0, body.y0}),
                other = gp_hex_on_page(&store->map->grid, (gp_position){x, y});
    return (own.x - other.x) * (own.x - other.x) + (own.y - other.y) * (own.y - other.y);
  }
  double dx = gap_to(x, body.x0, body.x1), dy = gap_to(y, body.y0, body.y1);
  return dx * dx + dy * dy;
}

bool gp_agents_near(const gp_store *store, double x, double y, double radius,
                    gp_nearby_list *found) {
  gp_rect all = gp_grid_bounds(&store->map->grid);
  double reach = gp_page_reach(&store->map->grid, radius);
  gp_rect area = {clamped(x - reach, all.x1), clamped(y - reach, all.y1),
                  clamped(x + reach, all.x1), clamped(y + reach, all.y1)};
  if (store->is_free) area = gp_rect_grow(area, gp_disc_margin(store));
  gp_rect blocks = gp_occupancy_blocks(&store->occupancy, area);
  found->count = 0;
  GP_EACH_SLOT(slot, &store->occupancy, blocks) {
    const gp_agent *agent = gp_agent_in(store, slot);
    gp_nearby nearby = {squared_gap(store, agent, x, y), gp_id_of(agent)};
    if (nearby.distance_squared <= radius * radius + 1e-9 &&
        !GP_PUSH(store->memory, *found, nearby))
      return false;
  }
  if (found->count) qsort(found->items, found->count, sizeof *found->items, by_distance);
  return true;
}
