// Saves how profiles are prepared. Most of their tables are left out, and made again by a reader.
#pragma once

#include "agents/save/map.h"

// Saves the list of prepared profiles. Call it after the roster, which numbers those that agents
// use.
void gp_archive_prepared(gp_archive *archive);

// Working state: what edits have done to their tables.
void gp_archive_preparations(gp_archive *archive);

// Gives each prepared profile that has been read the tables that it still lacks.
void gp_prepare_saved(gp_archive *archive, const gp_saved_map *saved, bool has_working_state);

// Call after the map has been put back. It allocates nothing.
void gp_put_preparations_back(gp_archive *archive);

void gp_saved_profile_free(gp_saved_profile *entry, gp_memory *memory);
