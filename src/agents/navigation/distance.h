// Walking distances. For a disc this is the any-angle distance of a point, and a link counts as 1.
#ifndef GP_DISTANCE_H
#define GP_DISTANCE_H

#include "agents/navigation/flow.h"
#include "agents/store/discs.h"

// The host's queries are answered at once. An order's long search is put off, and returns
// GP_UNMEASURED, while earlier ones have overdrawn the search budget.
typedef enum gp_asker { GP_FOR_HOST, GP_FOR_ORDER } gp_asker;
enum { GP_UNMEASURED = -1 };

// Like gp_steps_between, but charged to the budget, so it may return GP_UNMEASURED.
int gp_measure_steps(gp_store *store, const gp_agent *agent, gp_rect from, gp_rect to, int limit,
                     gp_asker asker);

// The distance over ground that the agent can walk. Beyond `limit`, the result is only some number
// above `limit`.
float gp_walking_distance(gp_store *store, const gp_agent *agent, gp_position from, gp_position to,
                          float limit, gp_asker asker);

// 1 if two agents are within that distance, not counting their bulk, 0 if not, or GP_UNMEASURED. On
// cells the distance is in steps.
int gp_agents_are_within(gp_store *store, const gp_agent *agent, const gp_agent *other,
                         float distance, gp_asker asker);

// Whether the agent's route or flow proves its aim to be within that distance, which saves a
// search. The trip must have taken aim.
bool gp_way_is_within(const gp_flows *flows, const gp_trip *trip, float distance);

// The greatest distance between the centres of two agents that are within `distance`.
GP_INLINE float gp_span(const gp_agent *agent, const gp_agent *other, float distance) {
  return distance + gp_bulk(agent) + gp_bulk(other) + GP_REACH_SLACK;
}

#endif
