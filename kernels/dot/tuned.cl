// Each item sums many products in vector registers before anything is shared, so the loads set the
// pace. No plain sum gets more than a few hundred terms: that keeps f32 accurate at any length.
//
// Entry   dotProduct(count, a, b, parts, room): a part for each work-group; `room` holds a real for
// each item. Macros  CPU_SHAPE (0 or 1); WIDTH, the reals in a vector. Launch  1-D. On a CPU, a few
// work-groups of one item for each core. On a GPU, an item for every few vectors.
#include "common/combine.cl"
#include "common/streaming.cl"

// Vectors whose loads are in flight together.
#define AT_ONCE 4

#if CPU_SHAPE

#define BLOCK 8192

// A block's two halves are read side by side. Four streams keep the hardware's prefetchers busier
// than two.
INLINE real sumOfBlock(global const real* a, global const real* b, size_t count) {
    const size_t middle = count / (AT_ONCE * WIDTH) * (AT_ONCE / 2 * WIDTH);
    realv sums[AT_ONCE] = {0};
    for (size_t i = 0; i < middle; i += AT_ONCE / 2 * WIDTH) {
        UNROLLED for (int j = 0; j < AT_ONCE; ++j) {
            const size_t at = j % 2 * middle + i + j / 2 * WIDTH;
            sums[j] += LOAD(a + at) * LOAD(b + at);
        }
    }
    real rest = 0;
    for (size_t i = 2 * middle; i < count; ++i) {
        rest += a[i] * b[i];
    }
    return sumOfLanes((sums[0] + sums[1]) + (sums[2] + sums[3])) + rest;
}

kernel void dotProduct(int count, global const real* a, global const real* b, global real* parts,
                       local real* room) {
    const size_t blocks = ((size_t)count + BLOCK - 1) / BLOCK;
    Compensated total = {0, 0};
    for (size_t first = FIRST_OF(blocks) * BLOCK; first < LAST_OF(blocks) * BLOCK; first += BLOCK) {
        addTo(&total, sumOfBlock(a + first, b + first, min((size_t)BLOCK, count - first)));
    }
    parts[get_group_id(0)] = total.sum;
}

#else

kernel void dotProduct(int count, global const real* restrict a, global const real* restrict b,
                       global real* parts, local real* room) {
    const uint vectors = (uint)count / WIDTH;
    const uint items = get_local_size(0);
    const uint share =
        ((vectors + (uint)get_global_size(0) - 1) / (uint)get_global_size(0)) * items;
    const uint last = min(((uint)get_group_id(0) + 1) * share, vectors);
    global const realv* vectorsOfA = (global const realv*)a;
    global const realv* vectorsOfB = (global const realv*)b;

    realv sums = 0;
    uint i = get_group_id(0) * share + get_local_id(0);
    for (; i + (AT_ONCE - 1) * items < last; i += AT_ONCE * items) {
        UNROLLED for (uint j = 0; j < AT_ONCE; ++j) {
            sums += vectorsOfA[i + j * items] * vectorsOfB[i + j * items];
        }
    }
    for (; i < last; i += items) {
        sums += vectorsOfA[i] * vectorsOfB[i];
    }
    real sum = sumOfLanes(sums);
    for (uint rest = vectors * WIDTH; rest < count && get_global_id(0) == 0; ++rest) {
        sum += a[rest] * b[rest];
    }
    sum = SUM_IN_GROUP(sum, room);
    if (get_local_id(0) == 0) {
        parts[get_group_id(0)] = sum;
    }
}

#endif
