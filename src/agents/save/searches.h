// Saves searches and floods that are paused half-way.
#pragma once

#include "agents/save/archive.h"

// Saves the nodes that a search has touched, for a body of that size. A reader must have begun its
// search.
void gp_archive_nodes(gp_archive *archive, gp_search *search, int body_size);

// Saves a search that has been started.
void gp_archive_search(gp_archive *archive, gp_search *search);

// Whether a search has a way to that cell.
bool gp_search_has_reached(const gp_search *search, gp_cell cell);

// Saves a flow's field, run-length encoded. It must have `bends`, and a reader's must be zeroed.
void gp_archive_scent(gp_archive *archive, gp_scent scent);

// Saves a flood that is running.
void gp_archive_flood(gp_archive *archive, gp_flood *flood);
