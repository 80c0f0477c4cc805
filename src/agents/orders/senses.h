// What an agent sees, and whether it has a clear shot. Sight uses the bodies' drawn positions.
#ifndef GP_SENSES_H
#define GP_SENSES_H

#include "agents/store/group.h"

// Within its sight and cone, with nothing opaque between.
bool gp_agent_sees(const gp_store *store, const gp_agent *agent, const gp_agent *other);

// The context of a sight filter.
typedef struct gp_viewer {
  const gp_store *store;
  const gp_agent *agent;
} gp_viewer;

// A filter that passes the agents that the viewer sees. `*viewer` must outlive it.
gp_filter gp_sight_filter(gp_viewer *viewer);

// The nearest member that it sees, or NULL.
const gp_agent *gp_nearest_seen(const gp_store *store, const gp_agent *agent,
                                const gp_group *group);

// Replaces `seen` with the cells in its sight and cone. False when memory runs out.
bool gp_agent_view(const gp_store *store, const gp_agent *agent, gp_cells *seen);

// Whether the line from the agent's centre, if it stood at `place`, to the other's meets nothing
// opaque, and with `spares_friends` no solid teammate or ally.
bool gp_has_clear_shot(const gp_store *store, const gp_agent *agent, gp_position place,
                       const gp_agent *other, bool spares_friends);

#endif
