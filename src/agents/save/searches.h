// Saves searches and floods that are paused half-way.
#ifndef GP_SAVE_SEARCHES_H
#define GP_SAVE_SEARCHES_H

#include "agents/save/archive.h"

// The nodes that a search has touched, whose bodies have that size. A reader's has been begun.
void gp_archive_nodes(gp_archive *archive, gp_search *search, int body_size);

// All of a search that has been started.
void gp_archive_search(gp_archive *archive, gp_search *search);

// Whether a search has a way to that cell.
bool gp_search_has_reached(const gp_search *search, gp_cell cell);

// It must have bends. A reader's is blank.
void gp_archive_scent(gp_archive *archive, gp_scent scent);

// One that is running.
void gp_archive_flood(gp_archive *archive, gp_flood *flood);

#endif
