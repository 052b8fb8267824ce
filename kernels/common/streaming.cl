// How a CPU core streams through arrays that are larger than its caches.
#ifndef COMMON_STREAMING
#define COMMON_STREAMING
#include "common/real.cl"

// A non-temporal store of an aligned vector. It bypasses the caches, where an ordinary store first
// reads the cache line that it is about to overwrite.
#if defined(__x86_64__) || defined(__aarch64__)
#define STREAM(value, to) __builtin_nontemporal_store(value, to)
#else
#define STREAM(value, to) (*(to) = (value))
#endif

// Divides `count` indices evenly among the work-groups: this one has [FIRST_OF, LAST_OF).
#define FIRST_OF(count) ((size_t)(count) * get_group_id(0) / get_num_groups(0))
#define LAST_OF(count) ((size_t)(count) * (get_group_id(0) + 1) / get_num_groups(0))

// The prefetch distance, in reals.
#define AHEAD (2048 / REAL_BYTES)

#endif
