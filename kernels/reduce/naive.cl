// A work-group adds its elements in a tree: first pairs, then pairs of pairs, and so on.
//
// Flaw    Divergence: every second work-item adds, then every fourth, so a warp runs the addition
//         with most of its lanes idle. reduce/strided packs the busy work-items together.
// Entry   reduce(count, x, partialSums, scratch): a sum for each work-group.
//         `scratch` holds a real for each work-item.
// Launch  1-D, `count` work-items, rounded up to work-groups of `group`, a power of two.
//         It is launched again on the partial sums, until one is left.
#include "common/real.cl"

kernel void reduce(int count, global const real* x, global real* partialSums, local real* scratch) {
    const uint i = get_global_id(0);
    const uint id = get_local_id(0);
    const uint items = get_local_size(0);
    scratch[id] = i < count ? x[i] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint stride = 1; stride < items; stride *= 2) {
        if (id % (2 * stride) == 0) {
            scratch[id] += scratch[id + stride];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (id == 0) {
        partialSums[get_group_id(0)] = scratch[0];
    }
}
