// Peak memory bandwidth: each block of the answer is the sum of `reads` blocks of the input.
//
// Entry   stream(reads, in, out)
// Macros  WIDTH, the reals in a vector; BLOCK, the vectors in a block; SHARE, those per work-item.
// Launch  1-D, a work-item for every SHARE vectors of the answer.
#include "common/real.cl"
#include "common/streaming.cl"

kernel void stream(int reads, global const realv* in, global realv* out) {
    const int first = get_global_id(0) * SHARE;
    in += first / BLOCK * reads * BLOCK + first % BLOCK;
    realv sum[SHARE];
    for (int i = 0; i < SHARE; ++i) {
        sum[i] = in[i];
    }
#pragma unroll 4
    for (int read = 1; read < reads; ++read) {
        for (int i = 0; i < SHARE; ++i) {
            sum[i] += in[read * BLOCK + i];
        }
    }
    for (int i = 0; i < SHARE; ++i) {
        // On a CPU, non-temporal: an ordinary store's extra read would lower the measured rate.
        if (SHARE > 1) {
            STREAM(sum[i], out + first + i);
        } else {
            out[first + i] = sum[i];
        }
    }
}
