// One work-item adds one pair of elements. A matrix is added as one long vector.
//
// Flaw    It is memory-bound, with three accesses for an addition. They are coalesced, so little is
//         left to gain: add/tuned has wider loads on a GPU, and non-temporal stores on a CPU.
// Entry   add(count, a, b, sum)
// Launch  1-D, `count` work-items, rounded up to work-groups of `group`.
#include "common/real.cl"

kernel void add(int count, global const real* a, global const real* b, global real* sum) {
    const size_t i = get_global_id(0);
    if (i < count) {
        sum[i] = a[i] + b[i];
    }
}
