// The sum of a contiguous range, by one core of a CPU.
// Macros  WIDTH, the reals in a vector.
#include "common/combine.cl"
#include "common/streaming.cl"

// Independent sums, which hide the latency of an addition.
#define SUMS 4
#define BLOCK 8192

// One stream with prefetches: several side by side are slower on AMD's cores.
INLINE real sumOfBlock(global const real* x, size_t count) {
    realv sums[SUMS] = {0};
    size_t i = 0;
    for (; i + SUMS * WIDTH <= count; i += SUMS * WIDTH) {
        UNROLLED for (int j = 0; j < SUMS; ++j) {
            PREFETCH(x + i + j * WIDTH + 2 * AHEAD);
            sums[j] += LOAD(x + i + j * WIDTH);
        }
    }
    real rest = 0;
    for (; i < count; ++i) {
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
