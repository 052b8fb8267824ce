// The textbook reduction: each work-item makes one product, and its work-group adds them up in a
// tree. The tree's barriers cost more than the loads. A second launch sums the groups' parts.
//
// Entry   dotProduct(count, a, b, parts, room): a part for each work-group; `room` holds a real for
// each item. Launch  1-D, `count` items, rounded up to work-groups of `group`.
#include "common/combine.cl"

kernel void dotProduct(int count, global const real* a, global const real* b, global real* parts,
                       local real* room) {
    const size_t i = get_global_id(0);
    const real sum = SUM_IN_GROUP(i < count ? a[i] * b[i] : 0, room);
    if (get_local_id(0) == 0) {
        parts[get_group_id(0)] = sum;
    }
}
