// An agent that was displaced while it stood finds its way back.
#ifndef GP_HOMING_H
#define GP_HOMING_H

#include "agents/world/world.h"

void gp_go_home(gp_world *world, gp_agent *agent);

#endif
