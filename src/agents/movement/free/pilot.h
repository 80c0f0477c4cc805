// The state that an agent's turns keep about its disc, and the commands that they give it.
#ifndef GP_PILOT_H
#define GP_PILOT_H

#include "agents/movement/free/crowd.h"
#include "agents/navigation/navigation.h"

#define GP_PASSED 0.5F // within this distance, it has passed a point

// How a trip is to end.
typedef struct gp_approach {
  gp_position point; // unless it has a target
  float within;
  bool passes; // it need not stop there
} gp_approach;

typedef struct gp_pilot {
  gp_approach approach;
  double last_turn;
  float speed_limit;  // 0 for none
  float jammed;       // seconds in a queue that can't move
  gp_cell stride;     // the cell that a walker is making for, or 0
  gp_cell plotted_on; // where it was when it last chose a leg or a stride
  uint32_t odometer;  // its targets', at its last turn
  uint8_t wide_turns; // for which it still keeps wide of walls
  bool tried_wary;    // it has looked for a route round the bystander who holds it up
} gp_pilot;

// What it is to do next.
typedef struct gp_heading_for {
  gp_position aim;
  gp_intent intent;
} gp_heading_for;

GP_INLINE gp_pilot *gp_pilot_of(const gp_agent *agent) {
  return gp_record_of(agent, GP_AFTER_NAVIGATOR);
}

void gp_pilot_set_manners(gp_crowd *crowd, const gp_agent *agent, gp_manners manners);

// Brings it to rest, unless it is on its way back to its place.
void gp_halt_disc(gp_crowd *crowd, const gp_agent *agent);

// Snaps a disc that has all but reached its stopping point onto that point, and stops it.
void gp_land_disc(gp_crowd *crowd, const gp_agent *agent);

// Whether someone stands on that point who won't make room, and who then counts as its blocker.
bool gp_is_kept_from(gp_crowd *crowd, const gp_agent *agent, gp_position point);

// Moves a point of its approach to the nearest at which its disc fits. False if there is none.
bool gp_fit_point(const gp_agent *agent, gp_position *point);

// Whether the disc is as near to the point of its approach as the order asks.
bool gp_is_at_point(gp_crowd *crowd, const gp_trip *trip);

// Whether the step from its cell to that one is by a link.
static inline bool gp_is_link_to(const gp_agent *agent, gp_cell to) {
  gp_cost cost;
  return gp_links_touch(&gp_mover_of(agent)->grid->links, GP_ENTRY, agent->pose.cell) &&
         gp_mover_step(gp_mover_of(agent), agent->pose.cell, to, &cost) == GP_BY_LINK;
}

// Its speed on plain ground under its present order.
float gp_top_speed(const gp_agent *agent);

// `reach` is how far short of the aim it stops.
void gp_set_intent(gp_crowd *crowd, const gp_agent *agent, gp_heading_for next, float reach);

// Sends it straight to a point, with no goal. The caller sets its alarm.
void gp_send_disc(gp_crowd *crowd, const gp_agent *agent, gp_position to, gp_intent intent);

// Makes it walk in that direction. A length of 1 or more means full speed.
void gp_drive_disc(gp_crowd *crowd, const gp_agent *agent, gp_vector direction);

// Whoever last held it up, or NULL.
gp_agent *gp_blocker_of_disc(const gp_crowd *crowd, const gp_agent *agent);

#endif
