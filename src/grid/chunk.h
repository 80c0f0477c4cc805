// Labels the connected patches of open ground inside one square of 64 by 64 cells.
#pragma once

#include "grid/mover.h"

enum { GP_CHUNK_SIDE = 64 };

typedef uint16_t gp_chunk_labels[GP_CHUNK_SIDE][GP_CHUNK_SIDE];

// Returns how many patches the area has, each joined by steps that are legal both ways.
// The labels of blocked cells mean nothing.
uint32_t gp_chunk_label(const gp_mover *mover, gp_rect area, gp_chunk_labels labels);
