// Peak arithmetic: each work-item runs CHAINS independent chains of multiply-adds, which hide one
// another's latency.
//
// Entry   multiplyAdd(steps, factor, term, out)
// Macros  WIDTH, the reals in a vector; CHAINS.
// Launch  1-D, a work-item for every CHAINS x WIDTH elements.
#include "common/real.cl"

kernel void multiplyAdd(int steps, real factor, real term, global real* out) {
    const int first = get_global_id(0) * CHAINS * WIDTH;
    realv x[CHAINS];
    UNROLLED for (int chain = 0; chain < CHAINS; ++chain) {
        real start[WIDTH];
        UNROLLED for (int lane = 0; lane < WIDTH; ++lane) {
            start[lane] = (first + chain * WIDTH + lane) % 1024;
        }
        x[chain] = LOAD(start);
    }
#pragma unroll 16
    for (int step = 0; step < steps; ++step) {
        UNROLLED for (int chain = 0; chain < CHAINS; ++chain) {
            x[chain] = x[chain] * factor + term;
        }
    }
    UNROLLED for (int chain = 0; chain < CHAINS; ++chain) {
        STORE(x[chain], out + first + chain * WIDTH);
    }
}
