// An iteration as the formulas have it, in six matrix products and two element-wise updates:
//     W = W * (A H') / (W (H H'))        H = H * (W' A) / ((W' W) H)
//
// Flaw    The products repeat their global loads, as in gemm/naive, and each operation pays the
//         launch overhead. nmf/tuned has register blocking and kernel fusion.
// Entry   multiply(m, n, k, left, leftDown, leftAcross, right, rightDown, rightAcross, result)
//         The result is m x n. An operand's element (i, j) lies at i * down + j * across.
//         update(count, factor, numerator, denominator, partialSums, scratch)
//         Each work-group stores a partial sum for the residual.
// Launch  1-D, m * n or `count` work-items, rounded up to work-groups of `group`.
#include "nmf/update.cl"

kernel void multiply(int m, int n, int k, global const real* left, int leftDown, int leftAcross,
                     global const real* right, int rightDown, int rightAcross,
                     global real* result) {
    const uint element = get_global_id(0);
    if (element >= m * n) {
        return;
    }
    const int row = element / n;
    const int column = element % n;
    real sum = 0;
    for (int p = 0; p < k; ++p) {
        sum += left[row * leftDown + p * leftAcross] * right[p * rightDown + column * rightAcross];
    }
    result[element] = sum;
}
