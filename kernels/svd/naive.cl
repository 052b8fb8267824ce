// The singular values of a bidiagonal matrix by bisection. Counting those below x tells which half
// of an interval holds a given one, so each work-item finds its own, and they come out sorted.
//
// Entry   bisect(n, b, values)
//         b holds the n entries of the diagonal, then those beside it, and a zero.
// Launch  1-D, an item for each value, the largest first.
#include "common/real.cl"

typedef real lanes;
#include "svd/counting.cl"

kernel void bisect(int n, global const real* b, global real* values) {
    const int index = get_global_id(0);
    if (index >= n) {
        return;
    }
    real lower = 0;
    real width = upperBound(n, b);
    for (int halving = 0; halving < HALVINGS; ++halving) {
        width /= 2;
        const real x = lower + width;
        real carry = -x * x;
        real below = 0;
        for (int i = 0; i < n; ++i) {
            countPivot(b[i], b[n + i], x * x, &carry, &below);
        }
        lower = below < n - index ? x : lower;
    }
    values[index] = lower;
}
