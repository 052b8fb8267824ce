// The same tree, but the first work-items do the additions, so whole warps work or rest.
//
// Flaw    Bank conflicts: a warp's addresses lie 2, 4, 8 ... elements apart, and so fall into few
//         of local memory's 32 banks. reduce/sequential makes them consecutive.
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
        const uint left = 2 * stride * id;
        if (left < items) {
            scratch[left] += scratch[left + stride];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (id == 0) {
        partialSums[get_group_id(0)] = scratch[0];
    }
}
