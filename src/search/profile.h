// A mover together with the tables that searches derive from it. Equal movers share one profile.
#ifndef GP_PROFILE_H
#define GP_PROFILE_H

#include "search/estimate.h"
#include "search/jumps.h"

typedef struct gp_profile gp_profile;

struct gp_profile {
  gp_mover mover;
  gp_regions regions;
  gp_jumps jumps;
  gp_link_summary links;
  gp_landmarks *landmarks; // NULL until it is prepared
  gp_profile *point;       // the same mover with a body of one cell, which measures steps
  gp_profile **list, *next;
  uint64_t seen; // the grid's version when its moves and links were last brought up to date
  uint32_t references;
  uint32_t saved_as;     // scratch: its number in the save that is being made or read, or 0
  uint32_t preparations; // counts changes of `landmarks`, which a paused search must not outlive
};

// Returns a reference to the equal profile in `list`, or to a new one. NULL for no memory.
gp_profile *gp_profile_get(gp_profile **list, const gp_grid *grid, const gp_movement *movement);
void gp_profile_release(gp_profile *profile);
void gp_profile_free_all(gp_profile **list);

static inline gp_profile *gp_profile_retain(gp_profile *profile) {
  profile->references++;
  return profile;
}

// Brings the moves up to date, which every search needs. Regions and jumps wait to be asked.
bool gp_profile_refresh(gp_profile *profile);

GP_INLINE bool gp_profile_catch_up(gp_profile *profile) {
  return profile->seen == profile->mover.grid->version || gp_profile_refresh(profile);
}

// Brings up to date all that a search of any length may need.
bool gp_profile_catch_up_all(gp_profile *profile);

// Adds landmarks. The profile then lives as long as the list does.
bool gp_profile_prepare(gp_profile *profile);

// Takes over those landmarks, or drops its own for NULL.
void gp_profile_set_landmarks(gp_profile *profile, gp_landmarks *landmarks);

// Call after each edit. Landmarks remember every state of the grid that they were mended for.
// Mending them at once, and not at the next query, keeps queries from changing later routes.
void gp_profile_mend_landmarks(gp_profile *list);

#endif
