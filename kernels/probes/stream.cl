// As many bytes as the device's memory can move: each block of the answer sums `reads` blocks of
// the input.
//
// Entry   stream(reads, in, out)
// Macros  WIDTH, the reals in a vector; BLOCK, the vectors in a block; SHARE, those that one item
// makes. Launch  1-D, an item for each SHARE vectors of the answer.
#include "common/real.cl"
#include "common/streaming.cl"

kernel void stream(int reads, global const realv* in, global realv* out) {
    const int first = get_global_id(0) * SHARE;
    in += first / BLOCK * reads * BLOCK + first % BLOCK;
    realv sum[SHARE];
    for (int i = 0; i < SHARE; ++i) {
        sum[i] = in[i];
    }
    _Pragma("unroll 4") for (int read = 1; read < reads; ++read) {
        for (int i = 0; i < SHARE; ++i) {
            sum[i] += in[read * BLOCK + i];
        }
    }
    for (int i = 0; i < SHARE; ++i) {
        // A CPU's ordinary store first reads the line, which would count against the memory's rate.
        if (SHARE > 1) {
            STREAM(sum[i], out + first + i);
        } else {
            out[first + i] = sum[i];
        }
    }
}
