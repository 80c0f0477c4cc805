// How far a point would have to walk, at any angle, between two positions. A link counts as 1.
#ifndef GP_DISTANCE_H
#define GP_DISTANCE_H

#include "agents/store/discs.h"

// On the agent's ground. Where that is more than `limit`, it gives any number that is.
float gp_walking_distance(gp_store *store, const gp_agent *agent, gp_position from, gp_position to,
                          float limit);

// Whether two agents are within that distance, which leaves out their bulk. On cells it is in
// steps.
bool gp_agents_are_within(gp_store *store, const gp_agent *agent, const gp_agent *other,
                          float distance);

// How far apart their centres are then, at most.
GP_INLINE float gp_span(const gp_agent *agent, const gp_agent *other, float distance) {
  return distance + gp_bulk(agent) + gp_bulk(other) + GP_REACH_SLACK;
}

#endif
