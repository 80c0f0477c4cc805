// The few things that compilers spell differently.
#ifndef GP_COMPILER_H
#define GP_COMPILER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef _MSC_VER
#include <intrin.h>
#define GP_INLINE static __forceinline
#define GP_NOINLINE __declspec(noinline)
#define GP_RESTRICT __restrict
#define GP_PREFETCH(address) ((void)(address))

GP_INLINE int gp_highest_bit(uint64_t bits) {
  unsigned long index;
  _BitScanReverse64(&index, bits);
  return (int)index;
}

GP_INLINE int gp_lowest_bit(uint64_t bits) {
  unsigned long index;
  _BitScanForward64(&index, bits);
  return (int)index;
}
#else
#define GP_INLINE static inline __attribute__((always_inline))
#define GP_NOINLINE __attribute__((noinline))
#define GP_RESTRICT restrict
#define GP_PREFETCH(address) __builtin_prefetch(address)

// The index of the highest or lowest set bit. `bits` is not zero.
GP_INLINE int gp_highest_bit(uint64_t bits) { return 63 - __builtin_clzll(bits); }
GP_INLINE int gp_lowest_bit(uint64_t bits) { return __builtin_ctzll(bits); }
#endif

#define GP_MIN(a, b) ((a) < (b) ? (a) : (b))
#define GP_MAX(a, b) ((a) > (b) ? (a) : (b))
#define GP_COUNT(array) (sizeof(array) / sizeof((array)[0]))

#endif
