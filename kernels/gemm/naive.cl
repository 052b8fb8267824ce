// One work-item sums one element of C = A B.
//
// Flaw    Repeated global loads: two for every multiplication, so each element of A is loaded n
//         times. gemm/local reuses them by tiling.
// Entry   gemm(m, n, k, a, b, c): A is m x k, B is k x n, and all are row-major.
// Launch  2-D, n x m work-items, rounded up to work-groups of group-x by group-y.
#include "common/real.cl"

kernel void gemm(int m, int n, int k, global const real* a, global const real* b, global real* c) {
    const int column = get_global_id(0);
    const int row = get_global_id(1);
    if (row >= m || column >= n) {
        return;
    }

    real sum = 0;
    for (int p = 0; p < k; ++p) {
        sum += a[row * k + p] * b[p * n + column];
    }
    c[row * n + column] = sum;
}
