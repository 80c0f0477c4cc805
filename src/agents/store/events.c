#include "agents/store/events.h"

#include <assert.h>

void gp_events_add(gp_events *events, gp_event event) {
  assert(events->queue.count < events->queue.capacity);
  events->queue.items[events->queue.count++] = event;
}

bool gp_events_postpone(gp_events *events, gp_memory *memory, gp_event event) {
  return GP_PUSH(memory, events->postponed, event);
}

bool gp_events_begin_tick(gp_events *events, gp_memory *memory) {
  if (!gp_events_reserve(events, memory, events->postponed.count)) return false;
  for (uint32_t i = 0; i < events->postponed.count; i++)
    gp_events_add(events, events->postponed.items[i]);
  events->postponed.count = 0;
  return true;
}

gp_event gp_events_take(gp_events *events) {
  gp_event event = events->queue.items[events->head++];
  if (!gp_events_pending(events)) events->head = events->queue.count = 0;
  return event;
}

void gp_events_free(gp_events *events, gp_memory *memory) {
  gp_free(memory, events->queue.items);
  gp_free(memory, events->postponed.items);
}
