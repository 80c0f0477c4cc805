// What an agent sees.
#ifndef GP_SENSES_H
#define GP_SENSES_H

#include "agents/store/group.h"

// Within its sight and cone, with nothing opaque between.
bool gp_agent_sees(const gp_agent *agent, const gp_agent *other);

// The nearest member that it sees, or NULL.
const gp_agent *gp_nearest_seen(const gp_store *store, const gp_agent *agent,
                                const gp_group *group);

#endif
