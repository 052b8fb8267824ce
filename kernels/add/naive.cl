// The first kernel of every course: one work-item adds one pair of elements. A matrix is added as
// one long vector. Three accesses to memory go with each addition, so memory alone sets the pace.
//
// Entry   add(count, a, b, sum)
// Launch  1-D, `count` items, rounded up to work-groups of `group`.
#include "common/real.cl"

kernel void add(int count, global const real* a, global const real* b, global real* sum) {
    const size_t i = get_global_id(0);
    if (i < count) {
        sum[i] = a[i] + b[i];
    }
}
