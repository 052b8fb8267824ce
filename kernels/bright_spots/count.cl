// The windows are counted in the low half of a 64-bit number. That is exact, since a matrix has
// under 2^31 values.
#include "common/real.cl"

// Adds the items' windows to the count, with one access to global memory for the work-group. All
// items must call it.
INLINE void countInGroup(uint windows, local uint* ofGroup, global uint* count) {
    if (get_local_id(0) == 0) {
        *ofGroup = 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (windows != 0) {
        atomic_add(ofGroup, windows);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0 && *ofGroup != 0) {
        atomic_add(count, *ofGroup);
    }
}
