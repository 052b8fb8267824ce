// The count is the low half of a 64-bit number, which is enough for a matrix of under 2^31 values.
#include "common/real.cl"

// Counts in local memory first, so that a work-group makes one global atomic, with less contention.
// It has barriers, so all work-items must call it.
INLINE void countInGroup(uint windows, local uint* groupCount, global uint* count) {
    if (get_local_id(0) == 0) {
        *groupCount = 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (windows != 0) {
        atomic_add(groupCount, windows);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0 && *groupCount != 0) {
        atomic_add(count, *groupCount);
    }
}
