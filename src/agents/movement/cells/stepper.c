#include "agents/movement/cells/stepper.h"

bool gp_traffic_init(gp_traffic *traffic, gp_store *store, gp_navigation *navigation) {
  *traffic = (gp_traffic){.store = store, .navigation = navigation};
  traffic->awaited = gp_alloc(store->memory, store->map->grid.cell_count, sizeof(bool));
  return traffic->awaited;
}

void gp_traffic_free(gp_traffic *traffic) {
  gp_free(traffic->store->memory, traffic->awaited);
  gp_free(traffic->store->memory, traffic->walks.items);
}

void gp_traffic_remove(const gp_agent *agent) { *gp_stepper_of(agent) = (gp_stepper){0}; }

void gp_set_manners(const gp_walk *walk, gp_manners manners) {
  walk->own->manners = manners;
  if (!manners.keeps_place) walk->own->home = 0;
}

void gp_forget_traffic(const gp_walk *walk) {
  *walk->own = (gp_stepper){.manners = walk->own->manners};
  if (gp_is_held_up(walk->trip.agent)) gp_show_activity(walk->trip.agent, GP_IDLE, 0);
}
