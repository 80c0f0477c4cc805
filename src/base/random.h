// Seeded random numbers and hashing (SplitMix64), the same on every platform.
#pragma once

#include <string.h>

#include "base/compiler.h"

static inline uint64_t gp_random(uint64_t *state) {
  uint64_t bits = *state += 0x9E3779B97F4A7C15U;
  bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
  bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
  return bits ^ (bits >> 31);
}

// From 0 to `bound` - 1.
static inline uint32_t gp_random_below(uint64_t *state, uint32_t bound) {
  return (uint32_t)(((gp_random(state) >> 32) * bound) >> 32);
}

// From 0 up to, but not including, 1.
static inline double gp_random_fraction(uint64_t *state) {
  return (double)(gp_random(state) >> 11) / 9007199254740992.0;
}

static inline uint64_t gp_hash(uint64_t hash, uint64_t value) {
  hash ^= value;
  return gp_random(&hash);
}

// A double's bit pattern, which is the same on every platform. Adding 0.0 turns -0 into 0.
static inline uint64_t gp_bits_of_real(double value) {
  uint64_t bits;
  memcpy(&bits, &(double){value + 0.0}, sizeof bits);
  return bits;
}
