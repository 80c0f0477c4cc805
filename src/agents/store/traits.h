// An agent's id, and what the host may set on it.
#ifndef GP_TRAITS_H
#define GP_TRAITS_H

#include "search/profile.h"

#define GP_MAX_AGENTS 1000000

// An agent's slot, with the slot's generation above it. 0 is nobody.
typedef uint64_t gp_id;

static inline uint32_t gp_slot_of(gp_id id) { return (uint32_t)id; }

typedef struct gp_traits {
  gp_profile *profile;
  double speed;
  float sight, cone_cosine; // the cosine is of half the cone's angle
  float priority;
  uint32_t team; // 0 for none
  bool solid, anchored, puppet;
  float radius, acceleration, turn_rate; // in a free world; the last is in radians a second
} gp_traits;

typedef enum gp_placing { GP_PLACED, GP_ON_WALL, GP_OCCUPIED, GP_PLACING_NO_MEMORY } gp_placing;

#endif
