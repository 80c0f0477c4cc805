// Saves the working state of the store and of both kinds of movement.
#pragma once

#include "agents/save/archive.h"

void gp_archive_movement(gp_archive *archive);
