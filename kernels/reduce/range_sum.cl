// The sum of a contiguous range, by one core of a CPU.
// Macros  WIDTH, the reals in a vector.
#include "common/combine.cl"

// Parts of a block that are read side by side, to keep several of the hardware's prefetchers busy.
#define STREAMS 4
#define BLOCK 16384

INLINE real sumOfBlock(global const real* x, size_t count) {
    const size_t part = count / (2 * STREAMS * WIDTH) * (2 * WIDTH);
    realv sums[STREAMS] = {0};
    for (size_t i = 0; i < part; i += 2 * WIDTH) {
        UNROLLED for (int s = 0; s < STREAMS; ++s) {
            sums[s] += LOAD(x + s * part + i) + LOAD(x + s * part + i + WIDTH);
        }
    }
    real rest = 0;
    for (size_t i = STREAMS * part; i < count; ++i) {
        rest += x[i];
    }
    return sumOfLanes((sums[0] + sums[1]) + (sums[2] + sums[3])) + rest;
}

INLINE real sumOfRange(global const real* x, size_t first, size_t last) {
    Compensated total = {0, 0};
    for (; first < last; first += BLOCK) {
        addTo(&total, sumOfBlock(x + first, min((size_t)BLOCK, last - first)));
    }
    return total.sum;
}
