// The bitonic sort, whose steps within a tile are done in local memory: many in one launch, with
// barriers between them. Only the long steps pass through global memory.
//
// Flaw    Not work-efficient: about n log2(n)^2 / 4 comparisons. sort/radix makes none.
// Entry   bitonicTile(count, firstRun, lastRun, keys, tile): the short steps of those merges.
//         `tile` holds two keys for each work-item. bitonicStep(count, run, distance, keys): a
//         step whose distance is a tile or more.
// Launch  1-D, a work-item for each pair, in work-groups of `group`, a power of two.
#include "common/real.cl"

// Orders one pair of a step. It is a macro, so that it serves global and local memory alike.
#define ORDER_PAIR(pair, keys, count)                                             \
    const uint left = 2 * pair - (pair & (distance - 1));                         \
    const uint right = distance == run ? left ^ (2u * run - 1) : left + distance; \
    if (right < count && keys[right] < keys[left]) {                              \
        const real smaller = keys[right];                                         \
        keys[right] = keys[left];                                                 \
        keys[left] = smaller;                                                     \
    }

kernel void bitonicTile(int count, int firstRun, int lastRun, global real* keys, local real* tile) {
    const uint id = get_local_id(0);
    const uint items = get_local_size(0);
    const uint start = get_group_id(0) * 2 * items;
    const uint size = min(2 * items, count - start);
    for (uint i = id; i < size; i += items) {
        tile[i] = keys[start + i];
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint run = firstRun; run <= lastRun; run *= 2) {
        for (uint distance = min(run, items); distance > 0; distance /= 2) {
            ORDER_PAIR(id, tile, size)
            barrier(CLK_LOCAL_MEM_FENCE);
        }
    }
    for (uint i = id; i < size; i += items) {
        keys[start + i] = tile[i];
    }
}

kernel void bitonicStep(int count, int run, int distance, global real* keys) {
    const uint pair = get_global_id(0);
    ORDER_PAIR(pair, keys, count)
}
