// An iteration as the formulas have it: six products and two updates, each with a work-item for
// each element.
//     W = W * (A H') / (W (H H'))        H = H * (W' A) / ((W' W) H)
// Everything stays on the device.
//
// Entry   multiply(m, n, k, left, leftDown, leftAcross, right, rightDown, rightAcross, result): the
// result is m x n.
//         An operand's element (i, j) lies at i * down + j * across, which serves transposes too.
//         update(count, factor, numerator, denominator, parts, room): a part of the residual for
//         each work-group.
// Launch  1-D, m * n or `count` items, rounded up to work-groups of `group`.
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
