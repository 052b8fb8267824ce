// Blelloch's work-efficient scan. A work-group sums a tile up a tree in local memory, and on the
// way down hands each node the sum of all to its left: two additions for each element.
//
// Flaw    Bank conflicts from the tree's strides, and a second pass over the answer.
//         scan/tuned scans in registers, and writes each sum once.
// Entry   scanTiles(count, exclusive, x, sums, totals, tree) scans each tile by itself, and leaves
//         its total. `tree` holds two reals for each work-item. The totals get an exclusive scan
//         in the same way, and addOffsets(count, offsets, sums) adds the result to each tile.
// Launch  1-D, a work-item for two elements, in work-groups of `group`, a power of two.
#include "common/real.cl"

kernel void scanTiles(int count, int exclusive, global const real* x, global real* sums,
                      global real* totals, local real* tree) {
    const uint id = get_local_id(0);
    const uint items = get_local_size(0);
    const uint size = 2 * items;
    const uint start = get_group_id(0) * size;
    for (uint i = id; i < size; i += items) {
        tree[i] = start + i < count ? x[start + i] : 0;
    }

    for (uint stride = 1; stride < size; stride *= 2) { // The up-sweep
        barrier(CLK_LOCAL_MEM_FENCE);
        const uint right = 2 * stride * (id + 1) - 1;
        if (right < size) {
            tree[right] += tree[right - stride];
        }
    }
    if (id == 0) {
        totals[get_group_id(0)] = tree[size - 1];
        tree[size - 1] = 0;
    }
    for (uint stride = items; stride > 0; stride /= 2) { // The down-sweep
        barrier(CLK_LOCAL_MEM_FENCE);
        const uint right = 2 * stride * (id + 1) - 1;
        if (right < size) {
            const real leftSum = tree[right - stride];
            tree[right - stride] = tree[right];
            tree[right] += leftSum;
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint i = id; i < size && start + i < count; i += items) {
        sums[start + i] = exclusive ? tree[i] : tree[i] + x[start + i];
    }
}

kernel void addOffsets(int count, global const real* offsets, global real* sums) {
    const uint size = 2 * get_local_size(0);
    const uint start = get_group_id(0) * size;
    for (uint i = get_local_id(0); i < size && start + i < count; i += get_local_size(0)) {
        sums[start + i] += offsets[get_group_id(0)];
    }
}
