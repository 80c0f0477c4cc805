// How far it is to walk. For a disc, that is how far a point would at any angle, with a link as 1.
#ifndef GP_DISTANCE_H
#define GP_DISTANCE_H

#include "agents/navigation/flow.h"
#include "agents/store/discs.h"

// The host's questions are answered at once. An order's long search must wait while the world is
// too deep in debt, and is then unmeasured.
typedef enum gp_asker { GP_FOR_HOST, GP_FOR_ORDER } gp_asker;
enum { GP_UNMEASURED = -1 };

// As gp_steps_between.
int gp_measure_steps(gp_store *store, const gp_agent *agent, gp_rect from, gp_rect to, int limit,
                     gp_asker asker);

// On the agent's ground. Where that is more than `limit`, it gives any number that is.
float gp_walking_distance(gp_store *store, const gp_agent *agent, gp_position from, gp_position to,
                          float limit, gp_asker asker);

// 1 if two agents are within that distance, which leaves out their bulk, and 0 if not. On cells it
// is in steps.
int gp_agents_are_within(gp_store *store, const gp_agent *agent, const gp_agent *other,
                         float distance, gp_asker asker);

// Whether the way that it has planned shows its aim to be within that distance. That stands in for
// a measure. The trip must have taken aim.
bool gp_way_is_within(const gp_flows *flows, const gp_trip *trip, float distance);

// How far apart their centres are then, at most.
GP_INLINE float gp_span(const gp_agent *agent, const gp_agent *other, float distance) {
  return distance + gp_bulk(agent) + gp_bulk(other) + GP_REACH_SLACK;
}

#endif
