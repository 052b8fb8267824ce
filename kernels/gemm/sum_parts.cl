// The end of split-K. Where C is too small to occupy a GPU, k is divided among work-groups, and
// this adds up their `count` partial sums: C = alpha (their sum) + beta C.
#include "common/real.cl"

kernel void sumParts(int m, int n, int count, global const real* partialSums, real alpha, real beta,
                     global real* c, int cOffset, int cStride) {
    const int index = get_global_id(0);
    if (index >= m * n) {
        return;
    }
    real sum = 0;
#pragma unroll 8
    for (int slice = 0; slice < count; ++slice) {
        sum += partialSums[slice * m * n + index];
    }
    global real* to = c + cOffset + index / n * cStride + index % n;
    *to = beta == 0 ? alpha * sum : alpha * sum + beta * *to;
}
