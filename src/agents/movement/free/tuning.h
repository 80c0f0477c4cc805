// The steering's constants as one struct. Only the tuner's own build can change them.
#pragma once

typedef struct gp_constants {
#define GP_CONSTANT(name, value) float name;
#include "agents/movement/free/tuning.def"
#undef GP_CONSTANT
} gp_constants;

#ifdef GP_TUNABLE
extern gp_constants gp_tuning;
#else
static const gp_constants gp_tuning = {
#define GP_CONSTANT(name, value) value,
#include "agents/movement/free/tuning.def"
#undef GP_CONSTANT
};
#endif
