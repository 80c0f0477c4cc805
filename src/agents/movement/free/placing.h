// Where discs can be put, and which cells they then count as being on.
#pragma once

#include "agents/movement/free/crowd.h"

// Whether a disc with these traits would overlap another there. `own_slot` is not in its own way.
bool gp_is_taken_by_disc(const gp_store *store, const gp_traits *traits, gp_position centre,
                         uint32_t own_slot);

// The top-left cell of the nearest open square of cells, from which a disc there plans its routes.
gp_point gp_anchor_of(const gp_mover *mover, gp_position centre);
gp_cell gp_anchor_cell(const gp_agent *agent, gp_position centre);

// Teleports it, and leaves it at rest.
void gp_put_disc(gp_store *store, gp_agent *agent, gp_position centre);

// Call after a disc has moved a short way. It reports the triggers that it has entered.
void gp_track_cells(gp_crowd *crowd, uint32_t index, gp_position from);

// Takes a link to the cell, or as near to it as there is room. False if there is none.
bool gp_take_link(gp_crowd *crowd, gp_agent *agent, gp_cell exit);

// Notes which discs are now by a wall or by dear ground. After an edit of the grid, it also moves
// each that is walled over to the nearest free place, if there is one near.
void gp_heed_edits(gp_store *store, bool of_grid);
