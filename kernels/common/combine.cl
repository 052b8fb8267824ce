// Reductions: over a vector's lanes, over a work-group, and of very many terms.
#ifndef COMMON_COMBINE
#define COMMON_COMBINE
#include "common/real.cl"

#ifdef WIDTH
INLINE real sumOfLanes(realv all) {
#if WIDTH == 16
    const real8 eight = all.lo + all.hi;
#elif WIDTH == 8
    const real8 eight = all;
#endif
#if WIDTH >= 8
    const real4 four = eight.lo + eight.hi;
#elif WIDTH == 4
    const real4 four = all;
#endif
#if WIDTH >= 4
    const real2 two = four.lo + four.hi;
#else
    const real2 two = all;
#endif
    return two.x + two.y;
}
#endif

// A tree reduction in local memory, to the sum or the largest. A team is `size` consecutive
// work-items, and the first of each gets its team's result. It has barriers, so all work-items
// must call it. `scratch` holds a real for each.
INLINE real combineInTeam(real value, const bool largest, uint size, local real* scratch) {
    const uint id = get_local_id(0);
    const uint member = id % size;
    scratch[id] = value;
    for (uint active = size; active > 1; active = (active + 1) / 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (member < active / 2) {
            const real other = scratch[id + (active + 1) / 2];
            const real own = scratch[id];
            // This is fmax(), which does not exist for integers.
            const real larger = other > own || isnan(own + 0.0f) ? other : own;
            scratch[id] = largest ? larger : own + other;
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    return scratch[id];
}

#define SUM_IN_GROUP(value, scratch) combineInTeam(value, false, get_local_size(0), scratch)
#define LARGEST_IN_GROUP(value, scratch) combineInTeam(value, true, get_local_size(0), scratch)

// Kahan summation: each addition's rounding error is taken off the next term, so the error does not
// grow with the number of terms.
typedef struct {
    real sum;
    real excess;
} Compensated;

INLINE void addTo(Compensated* total, real term) {
    const real corrected = term - total->excess;
    const real sum = total->sum + corrected;
    total->excess = (sum - total->sum) - corrected;
    total->sum = sum;
}

#endif
