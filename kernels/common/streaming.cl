// How a CPU's core goes through arrays that are larger than its caches.
#ifndef COMMON_STREAMING
#define COMMON_STREAMING
#include "common/real.cl"

// Stores an aligned vector past the caches. An ordinary store first reads the line that it is about
// to overwrite.
#if defined(__x86_64__) || defined(__aarch64__)
#define STREAM(value, to) __builtin_nontemporal_store(value, to)
#else
#define STREAM(value, to) (*(to) = (value))
#endif

// A work-group's share of `count` things is [FIRST_OF(count), LAST_OF(count)).
#define FIRST_OF(count) ((size_t)(count) * get_group_id(0) / get_num_groups(0))
#define LAST_OF(count) ((size_t)(count) * (get_group_id(0) + 1) / get_num_groups(0))

// How far ahead of its loads a loop prefetches, in reals.
#define AHEAD (2048 / REAL_BYTES)

#endif
