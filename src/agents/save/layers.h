// Saves the layers of a grid. A reader checks their tolls, and leaves them
// in the input until nothing more can fail.
#pragma once

#include "agents/save/archive.h"

// Call it after the agents.
void gp_archive_layers(gp_archive *archive);

// Working state: which of them the world has yet to take account of.
void gp_archive_news_of_layers(gp_archive *archive);

// Applies the saved tolls to the layers. It allocates nothing, so it cannot fail.
void gp_put_layers_back(gp_archive *archive);
