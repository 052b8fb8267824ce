// Each work-item makes one product, and its work-group adds them up by a tree reduction in local
// memory. A second launch adds the work-groups' partial sums.
//
// Flaw    Too little work per work-item: one product, then a barrier at every level of the tree,
//         with ever more work-items idle. dot/tuned sums many products before the tree.
// Entry   dotProduct(count, a, b, partialSums, scratch): `scratch` has a real per work-item.
// Launch  1-D, `count` work-items, rounded up to work-groups of `group`.
#include "common/real.cl"

kernel void dotProduct(int count, global const real* a, global const real* b,
                       global real* partialSums, local real* scratch) {
    const size_t i = get_global_id(0);
    const uint id = get_local_id(0);
    scratch[id] = i < count ? a[i] * b[i] : 0;

    // At each level, the upper half of the values that are left is added to the lower half.
    for (uint left = get_local_size(0); left > 1; left = (left + 1) / 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (id < left / 2) {
            scratch[id] += scratch[id + (left + 1) / 2];
        }
    }
    if (id == 0) {
        partialSums[get_group_id(0)] = scratch[0];
    }
}
