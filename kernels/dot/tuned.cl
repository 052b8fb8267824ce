// Each work-item sums many products in SIMD registers before the tree reduction, so that only
// memory bandwidth is left as a limit. No running sum gets more than a few hundred terms, which
// keeps f32 accurate at any length.
//
// Entry   dotProduct(count, a, b, partialSums, scratch): a partial sum per work-group.
//         `scratch` has a real per work-item.
// Macros  CPU_SHAPE (0 or 1); WIDTH, the reals in a vector.
// Launch  1-D. CPU: a few work-groups of one work-item per core.
//         GPU: a work-item for every few vectors.
#include "common/combine.cl"
#include "common/streaming.cl"

// Vectors whose loads are in flight together.
#define IN_FLIGHT 4

#if CPU_SHAPE

#define BLOCK 8192

INLINE real sumOfBlock(global const real* a, global const real* b, size_t count) {
    realv sums[IN_FLIGHT] = {0};
    size_t i = 0;
    for (; i + IN_FLIGHT * WIDTH <= count; i += IN_FLIGHT * WIDTH) {
        UNROLLED for (int j = 0; j < IN_FLIGHT; ++j) {
            const size_t at = i + j * WIDTH;
            PREFETCH(a + at + AHEAD);
            PREFETCH(b + at + AHEAD);
            sums[j] += LOAD(a + at) * LOAD(b + at);
        }
    }
    real rest = 0;
    for (; i < count; ++i) {
        rest += a[i] * b[i];
    }
    return sumOfLanes((sums[0] + sums[1]) + (sums[2] + sums[3])) + rest;
}

kernel void dotProduct(int count, global const real* a, global const real* b,
                       global real* partialSums, local real* scratch) {
    const size_t blocks = ((size_t)count + BLOCK - 1) / BLOCK;
    Compensated total = {0, 0};
    for (size_t first = FIRST_OF(blocks) * BLOCK; first < LAST_OF(blocks) * BLOCK; first += BLOCK) {
        addTo(&total, sumOfBlock(a + first, b + first, min((size_t)BLOCK, count - first)));
    }
    partialSums[get_group_id(0)] = total.sum;
}

#else

kernel void dotProduct(int count, global const real* restrict a, global const real* restrict b,
                       global real* partialSums, local real* scratch) {
    const uint vectors = (uint)count / WIDTH;
    const uint items = get_local_size(0);
    const uint perItem = (vectors + (uint)get_global_size(0) - 1) / (uint)get_global_size(0);
    const uint perGroup = perItem * items;
    const uint last = min(((uint)get_group_id(0) + 1) * perGroup, vectors);
    global const realv* vectorsOfA = (global const realv*)a;
    global const realv* vectorsOfB = (global const realv*)b;

    // The work-group's range of vectors, with coalesced loads.
    realv sums = 0;
    uint i = get_group_id(0) * perGroup + get_local_id(0);
    for (; i + (IN_FLIGHT - 1) * items < last; i += IN_FLIGHT * items) {
        UNROLLED for (uint j = 0; j < IN_FLIGHT; ++j) {
            sums += vectorsOfA[i + j * items] * vectorsOfB[i + j * items];
        }
    }
    for (; i < last; i += items) {
        sums += vectorsOfA[i] * vectorsOfB[i];
    }
    real sum = sumOfLanes(sums);
    // The elements after the last whole vector.
    for (uint rest = vectors * WIDTH; rest < count && get_global_id(0) == 0; ++rest) {
        sum += a[rest] * b[rest];
    }
    sum = SUM_IN_GROUP(sum, scratch);
    if (get_local_id(0) == 0) {
        partialSums[get_group_id(0)] = sum;
    }
}

#endif
