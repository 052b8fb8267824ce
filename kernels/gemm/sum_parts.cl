// Where C is too small to fill a GPU, k is split among work-groups. This adds up what they found.
#include "common/real.cl"

kernel void sumParts(int m, int n, int count, global const real* parts, real alpha, real beta,
                     global real* c, int cOffset, int cStride) {
    const int index = get_global_id(0);
    if (index >= m * n) {
        return;
    }
    real sum = 0;
    _Pragma("unroll 8") for (int part = 0; part < count; ++part) {
        sum += parts[part * m * n + index];
    }
    global real* to = c + cOffset + index / n * cStride + index % n;
    *to = beta == 0 ? alpha * sum : alpha * sum + beta * *to;
}
