// Saves the working state of the store and of both kinds of movement.
#ifndef GP_SAVE_MOVEMENT_H
#define GP_SAVE_MOVEMENT_H

#include "agents/save/archive.h"

void gp_archive_movement(gp_archive *archive);

#endif
