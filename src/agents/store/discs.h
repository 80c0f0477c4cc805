// The bodies of a free world's agents. They lie in an array of their own, which movement keeps
// sorted by place.
#pragma once

#include "agents/store/store.h"

// Touching bodies count as within 1 of each other, with this much to spare.
#define GP_REACH_SLACK 0.05F

GP_INLINE gp_disc *gp_disc_of(const gp_store *store, const gp_agent *agent) {
  return &store->discs.all.items[store->discs.indices.items[agent->slot]];
}

GP_INLINE gp_position gp_centre_of(const gp_store *store, const gp_agent *agent) {
  return gp_disc_of(store, agent)->centre;
}

// The part of a radius beyond half a cell. Distances between agents subtract it.
GP_INLINE float gp_bulk(const gp_agent *agent) { return GP_MAX(agent->traits.radius - 0.5F, 0); }

// Where a disc is when it stands in the middle of its body's square of cells.
GP_INLINE gp_position gp_middle_at(const gp_mover *mover, gp_cell corner) {
  gp_point at = gp_point_of(mover->grid, corner);
  double inset = (mover->size - 1) / 2.0;
  return (gp_position){at.x + inset, at.y + inset};
}

// The first corner of the body square nearest to a disc at `centre`. It may be blocked.
GP_INLINE gp_point gp_corner_under(const gp_mover *mover, gp_position centre) {
  double inset = (mover->size - 1) / 2.0;
  gp_point at = gp_point_under((gp_position){centre.x - inset, centre.y - inset});
  gp_rect corners = {0, 0, GP_MAX(mover->grid->width - mover->size, 0),
                     GP_MAX(mover->grid->height - mover->size, 0)};
  return gp_rect_nearest(corners, at);
}

// How many cells a body may stick out of its square.
static inline int gp_overhang(const gp_store *store) {
  return store->has_discs ? 2 + store->occupancy.largest_body / 2 : 0;
}

// The blocks of the occupancy that list every disc which comes within `reach` of a position.
static inline gp_rect gp_blocks_round(const gp_store *store, gp_position at, double reach) {
  int margin = (int)GP_MIN(reach, GP_MAX_SIDE) + gp_overhang(store);
  return gp_occupancy_blocks(&store->occupancy,
                             gp_rect_grow(gp_square(gp_point_under(at), 1), margin));
}
