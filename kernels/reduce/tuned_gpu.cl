// On a GPU a work-group sums a contiguous chunk with coalesced loads of 16 bytes.
#include "common/combine.cl"

// Loads that a work-item has in flight together.
#define AT_ONCE 4

#if PTX
// Whether all other work-groups have left their partial sums. Nobody waits. OpenCL 1.2 has no fence
// between work-groups, and PTX has; its atom.inc wraps to 0, ready for the next launch.
INLINE bool isLastToFinish(global uint* finished) {
    const uint others = get_num_groups(0) - 1;
    uint before;
    __asm__ volatile("membar.gl; atom.global.inc.u32 %0, [%1], %2; membar.gl;"
                     : "=r"(before)
                     : "l"(finished), "r"(others)
                     : "memory");
    return before == others;
}
#endif

kernel void reduce(int count, global const real* restrict x, global real* partialSums,
                   local real* scratch, global uint* finished, global real* sum) {
    const uint id = get_local_id(0);
    const uint items = get_local_size(0);
    const uint groups = get_num_groups(0);
    const uint vectorCount = (uint)count / WIDTH;
    const uint chunk = (vectorCount + groups * items - 1) / (groups * items) * items;
    const uint last = min(((uint)get_group_id(0) + 1) * chunk, vectorCount);
    global const realv* vectors = (global const realv*)x;

    realv sums = 0;
    uint i = get_group_id(0) * chunk + id;
    for (; i + (AT_ONCE - 1) * items < last; i += AT_ONCE * items) {
        UNROLLED for (uint j = 0; j < AT_ONCE; ++j) {
            sums += vectors[i + j * items];
        }
    }
    for (; i < last; i += items) {
        sums += vectors[i];
    }
    real own = sumOfLanes(sums);
    for (uint rest = vectorCount * WIDTH; rest < count && get_global_id(0) == 0; ++rest) {
        own += x[rest];
    }
    own = SUM_IN_GROUP(own, scratch);
    if (id == 0) {
        partialSums[get_group_id(0)] = own;
    }

#if PTX
    local int isLast;
    if (id == 0) {
        isLast = isLastToFinish(finished);
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    if (isLast) {
        own = 0;
#pragma unroll 8
        for (uint group = id; group < groups; group += items) {
            own += ((volatile global real*)partialSums)[group];
        }
        own = SUM_IN_GROUP(own, scratch);
        if (id == 0) {
            *sum = own;
        }
    }
#endif
}
