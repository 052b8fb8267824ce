// The upper half of the values is added to the lower half, again and again. Consecutive
// work-items use consecutive addresses, and whole warps work or rest.
//
// Flaw    Idle work-items: each loads one element, and then mostly waits at barriers.
//         reduce/tuned gives each many elements to add before the tree begins.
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

    for (uint stride = items / 2; stride > 0; stride /= 2) {
        if (id < stride) {
            scratch[id] += scratch[id + stride];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (id == 0) {
        partialSums[get_group_id(0)] = scratch[0];
    }
}
