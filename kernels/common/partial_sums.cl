// Loops and sums that serve both a CPU's work-groups of one work-item and a GPU's large ones.
//
// Macros  CPU_SHAPE (0 or 1); GROUP, the most work-items in a work-group.
#ifndef COMMON_PARTIAL_SUMS
#define COMMON_PARTIAL_SUMS
#include "common/streaming.cl"

// Pragmas on loops are hints, and a compiler that cannot follow them need not say so.
#ifdef __clang__
#pragma clang diagnostic ignored "-Wpass-failed"
#endif

// Visits this work-item's indices below n. On a CPU they are a contiguous range, and the pragma
// lets the compiler reorder a sum for SIMD. On a GPU it is a grid-stride loop, which is coalesced.
#if CPU_SHAPE
#define VECTORISED _Pragma("clang loop vectorize(enable)")
#define FOR_OWN_INDICES(i, n) VECTORISED for (long i = FIRST_OF(n), end = LAST_OF(n); i < end; ++i)
#else
#define FOR_OWN_INDICES(i, n) \
    _Pragma("unroll 2") for (uint i = get_global_id(0); i < (uint)(n); i += get_global_size(0))
#endif

// A tree reduction: replaces each of a work-item's `count` values by its sum over the work-group.
// `scratch` holds count * GROUP reals.
INLINE void sumOverGroup(real* values, int count, local real* scratch) {
#if GROUP > 1
    const int id = get_local_id(0);
    UNROLLED for (int v = 0; v < count; ++v) {
        scratch[v * GROUP + id] = values[v];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int active = get_local_size(0); active > 1; active = (active + 1) / 2) {
        const int partner = id + (active + 1) / 2;
        if (partner < active) {
            UNROLLED for (int v = 0; v < count; ++v) {
                scratch[v * GROUP + id] += scratch[v * GROUP + partner];
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    UNROLLED for (int v = 0; v < count; ++v) {
        values[v] = scratch[v * GROUP];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
#endif
}

// A sum over all work-groups takes two launches. In the first, each stores `count` partial sums.
INLINE void storePartialSums(real* values, int count, global real* partialSums,
                             local real* scratch) {
    sumOverGroup(values, count, scratch);
    if (get_local_id(0) == 0) {
        UNROLLED for (int v = 0; v < count; ++v) {
            partialSums[get_group_id(0) * count + v] = values[v];
        }
    }
}

// In the second, every work-group adds them all up for itself, which is quicker than a launch in
// between to do it once.
INLINE void addPartialSums(real* values, int count, global const real* partialSums, int groups,
                           local real* scratch) {
    UNROLLED for (int v = 0; v < count; ++v) {
        values[v] = 0;
    }
    for (int group = get_local_id(0); group < groups; group += get_local_size(0)) {
        UNROLLED for (int v = 0; v < count; ++v) {
            values[v] += partialSums[group * count + v];
        }
    }
    sumOverGroup(values, count, scratch);
}

#endif
