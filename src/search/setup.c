#include "search/setup.h"

void gp_stream_terrain(gp_stream *stream, gp_terrain *terrain) {
  static const gp_member layout[] = {GP_RANGED(gp_terrain, cost, GP_MIN_COST, GP_MAX_COST),
                                     GP_RANGED(gp_terrain, speed, 0.001, 1000),
                                     GP_MEMBER(gp_terrain, blocked),
                                     GP_MEMBER(gp_terrain, opaque),
                                     GP_MEMBER(gp_terrain, trigger),
                                     {0}};
  gp_stream_record(stream, layout, terrain);
}

void gp_stream_movement(gp_stream *stream, const gp_grid *grid, gp_movement *movement) {
  static const gp_member layout[] = {GP_RANGED(gp_movement, diagonal, GP_NEVER, GP_ALWAYS),
                                     GP_RANGED(gp_movement, diagonal_cost, 1, 2),
                                     GP_RANGED(gp_movement, size, 1, GP_MAX_BODY),
                                     {0}};
  gp_stream_record(stream, layout, movement);
  for (double *cost = movement->costs + 1; cost <= movement->costs + grid->terrain_count; cost++) {
    *cost = gp_stream_real(stream, *cost, 0, GP_MAX_COST);
    gp_stream_check(stream, *cost == 0 || *cost >= GP_MIN_COST);
  }
}
