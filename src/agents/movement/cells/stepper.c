#include "agents/movement/cells/stepper.h"

#include "base/layout.h"
#include "base/random.h"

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

#define MEMBER(name) GP_MEMBER(gp_stepper, name)

static const gp_member layout[] = {MEMBER(manners.speed_limit), MEMBER(manners.keeps_place),
                                   MEMBER(manners.firm),        MEMBER(manners.keeps_to_way),
                                   MEMBER(wait.since),          MEMBER(wait.counted),
                                   MEMBER(wait.rests_until),    MEMBER(wait.next_review),
                                   MEMBER(wait.destination),    MEMBER(wait.detours),
                                   MEMBER(wait.deferrals),      MEMBER(wait.tried_wary),
                                   MEMBER(wait.refused),        MEMBER(home),
                                   MEMBER(backed_off_for),      {0}};

uint64_t gp_traffic_hash(uint64_t hash, const gp_traffic *traffic) {
  GP_EACH_AGENT(agent, traffic->store) {
    hash = gp_layout_hash(hash, layout, gp_stepper_of(agent));
  }
  for (gp_cell cell = 0; cell < traffic->store->map->grid.cell_count; cell++)
    if (traffic->awaited[cell]) hash = gp_hash(hash, cell);
  return hash;
}
