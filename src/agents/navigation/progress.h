// Tells an agent that is getting nowhere from one that is merely slow.
#pragma once

#include "agents/navigation/trip.h"

typedef enum gp_measure { GP_ALONG_ROUTE, GP_BY_FIELD } gp_measure;

static inline void gp_progress_reset(const gp_trip *trip) {
  trip->own->progress =
      (gp_progress){.gained = gp_clock(trip->store), .own_odometer = trip->agent->pose.odometer};
}

// Notes how many steps are left. Old distances say nothing once a target has moved.
GP_INLINE void gp_progress_note(const gp_trip *trip, gp_measure measure, float steps) {
  gp_progress *progress = &trip->own->progress;
  if (progress->target_odometer != trip->odometer) {
    progress->least[GP_ALONG_ROUTE] = progress->least[GP_BY_FIELD] = 0;
    progress->target_odometer = trip->odometer;
  }
  float least = progress->least[measure];
  if (least > 0 && steps >= least) {
    progress->setback = GP_MAX(progress->setback, steps - least);
    return;
  }
  progress->least[measure] = steps;
  progress->gained = gp_clock(trip->store);
  progress->setback = progress->waited = 0;
  progress->own_odometer = trip->agent->pose.odometer;
}

static inline void gp_progress_add_wait(gp_progress *progress, double seconds) {
  progress->waited += (float)seconds;
}

// The steps taken since the last gain. A link counts as one.
static inline uint32_t gp_futile_steps(const gp_progress *progress, const gp_agent *agent) {
  uint32_t count = agent->pose.odometer - progress->own_odometer;
  return count % GP_TELEPORT + count / GP_TELEPORT;
}

// Whether its own attempts to get round others have led nowhere, so that it had better queue.
static inline bool gp_is_shuffling(const gp_trip *trip) {
  const gp_progress *progress = &trip->own->progress;
  return (float)gp_futile_steps(progress, trip->agent) > 6 + 2 * progress->setback;
}

// Whether it has walked far more, and for longer, than any way round could have needed.
static inline bool gp_is_going_in_circles(const gp_trip *trip) {
  enum { SECONDS = 45 };
  const gp_progress *progress = &trip->own->progress;
  return gp_clock(trip->store) - progress->gained > SECONDS &&
         (float)gp_futile_steps(progress, trip->agent) > 48 + 4 * progress->setback;
}
