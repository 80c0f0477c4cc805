// Saves agents' orders.
#pragma once

#include "agents/save/archive.h"

// The lasting state: the order, its timers, and what the agent remembers.
void gp_archive_assignment(gp_archive *archive, gp_agent *agent);

// The working state of that order.
void gp_archive_order_state(gp_archive *archive, gp_agent *agent);
