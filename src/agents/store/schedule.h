// The clock, and whose turn is next: a discrete-event queue with one alarm for each agent. The
// alarms of a slice of time are sorted once, and those set meanwhile go into a binary heap.
#pragma once

#include "base/memory.h"

// Moments closer than this are the same, so that sixty ticks of 1/60 make a second.
#define GP_INSTANT 1e-7
#define GP_FOREVER 1e300

// An alarm that rings before all others when the next tick starts.
#define GP_FIRST_THING (-1.0)

typedef struct gp_alarm {
  double time;
  uint32_t slot;
  uint32_t key; // for sorting
} gp_alarm;

typedef GP_LIST(gp_alarm) gp_alarms;

typedef struct gp_schedule {
  gp_memory *memory;
  double clock;                // the moment being played; between ticks, the last one's end
  double tick_start, tick_end; // of the latest tick
  uint64_t ticks;
  double horizon;        // alarms up to this time are queued; -GP_FOREVER between ticks
  GP_LIST(double) wakes; // by slot: when it next takes a turn
  gp_alarms sorted, spare, heap;
  uint32_t next_sorted;
  GP_LIST(uint32_t) at_once; // a stack of turns that come before any alarm
} gp_schedule;

void gp_schedule_init(gp_schedule *schedule, gp_memory *memory);
void gp_schedule_free(gp_schedule *schedule);
bool gp_schedule_reserve(gp_schedule *schedule, uint32_t slot_count);

void gp_schedule_begin_tick(gp_schedule *schedule, double dt);
void gp_schedule_end_tick(gp_schedule *schedule);

// Queues the alarms up to `end`. False when memory runs out.
bool gp_schedule_open_slice(gp_schedule *schedule, double end);

// Moves the clock to the next turn, clears that agent's alarm and returns its slot. With none
// left it returns 0, and the clock stands at the slice's end.
uint32_t gp_schedule_next(gp_schedule *schedule);

// A slot whose turn is probably that many turns away, or 0.
static inline uint32_t gp_schedule_peek(const gp_schedule *schedule, uint32_t turns) {
  uint32_t index = schedule->next_sorted + turns;
  return index < schedule->sorted.count ? schedule->sorted.items[index].slot : 0;
}

void gp_schedule_enqueue(gp_schedule *schedule, uint32_t slot);

// Brings an agent's alarm forward to that time, unless it is earlier already.
GP_INLINE void gp_wake_by(gp_schedule *schedule, uint32_t slot, double time) {
  if (time >= schedule->wakes.items[slot]) return;
  schedule->wakes.items[slot] = time;
  if (time <= schedule->horizon + GP_INSTANT) gp_schedule_enqueue(schedule, slot);
}

// As gp_wake_by, but the alarm is not queued for the current slice.
static inline void gp_wake_later(gp_schedule *schedule, uint32_t slot, double time) {
  schedule->wakes.items[slot] = GP_MIN(schedule->wakes.items[slot], time);
}

// Gives an agent a turn in the slice being played, even if it was put off.
static inline void gp_wake_now(gp_schedule *schedule, uint32_t slot) {
  schedule->wakes.items[slot] = GP_MIN(schedule->wakes.items[slot], schedule->clock);
  gp_schedule_enqueue(schedule, slot);
}

static inline bool gp_slice_is_open(const gp_schedule *schedule) {
  return schedule->horizon > -GP_FOREVER;
}

// Gives an agent the very next turn. Between ticks it takes an alarm, which a save holds. False
// when memory runs out.
static inline bool gp_schedule_cut_in(gp_schedule *schedule, uint32_t slot) {
  if (!gp_slice_is_open(schedule)) gp_wake_later(schedule, slot, GP_FIRST_THING);
  return !gp_slice_is_open(schedule) || GP_PUSH(schedule->memory, schedule->at_once, slot);
}

static inline void gp_cancel_alarm(gp_schedule *schedule, uint32_t slot) {
  schedule->wakes.items[slot] = GP_FOREVER;
}

static inline bool gp_is_due(const gp_schedule *schedule, uint32_t slot) {
  return schedule->wakes.items[slot] <= schedule->clock + GP_INSTANT;
}

// No step begins at a tick's last moment, so that a turn-based host can act between two steps.
static inline bool gp_tick_is_over(const gp_schedule *schedule) {
  return schedule->clock >= schedule->tick_end - GP_INSTANT;
}
