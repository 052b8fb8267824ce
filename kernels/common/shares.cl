// Loops and sums that are written once for a CPU's work-groups of one item and for a GPU's large
// ones. Macros  CPU_SHAPE (0 or 1); GROUP, the most items in a work-group.
#ifndef COMMON_SHARES
#define COMMON_SHARES
#include "common/streaming.cl"

// Pragmas on loops are hints, and a compiler that cannot follow them need not say so.
#ifdef __clang__
#pragma clang diagnostic ignored "-Wpass-failed"
#endif

// Visits this item's indices below n: a contiguous range on a CPU, where the pragma also lets the
// compiler reorder a sum, and every global-size-th on a GPU, so that neighbours read neighbours.
#if CPU_SHAPE
#define FOR_SHARE(i, n)                                                                           \
    _Pragma("clang loop vectorize(enable)") for (long i = FIRST_OF(n), end = LAST_OF(n); i < end; \
                                                 ++i)
#else
#define FOR_SHARE(i, n) \
    _Pragma("unroll 2") for (uint i = get_global_id(0); i < (uint)(n); i += get_global_size(0))
#endif

// Replaces each of an item's `count` values by its sum over the work-group. `room` holds count *
// GROUP reals.
INLINE void sumOverGroup(real* values, int count, local real* room) {
#if GROUP > 1
    const int item = get_local_id(0);
    UNROLLED for (int v = 0; v < count; ++v) {
        room[v * GROUP + item] = values[v];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int left = get_local_size(0); left > 1; left = (left + 1) / 2) {
        const int partner = item + (left + 1) / 2;
        if (partner < left) {
            UNROLLED for (int v = 0; v < count; ++v) {
                room[v * GROUP + item] += room[v * GROUP + partner];
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    UNROLLED for (int v = 0; v < count; ++v) {
        values[v] = room[v * GROUP];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
#endif
}

// A sum over all work-groups takes two launches. In the first, each group leaves its share of
// `count` sums.
INLINE void leaveShares(real* values, int count, global real* shares, local real* room) {
    sumOverGroup(values, count, room);
    if (get_local_id(0) == 0) {
        UNROLLED for (int v = 0; v < count; ++v) {
            shares[get_group_id(0) * count + v] = values[v];
        }
    }
}

// In the second, each group adds them all up for itself, which is quicker than a launch in between.
INLINE void totalShares(real* values, int count, global const real* shares, int groups,
                        local real* room) {
    UNROLLED for (int v = 0; v < count; ++v) {
        values[v] = 0;
    }
    for (int group = get_local_id(0); group < groups; group += get_local_size(0)) {
        UNROLLED for (int v = 0; v < count; ++v) {
            values[v] += shares[group * count + v];
        }
    }
    sumOverGroup(values, count, room);
}

#endif
