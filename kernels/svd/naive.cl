// The singular values of a bidiagonal matrix B, by bisection. Counting those below x tells which
// half of an interval holds a given one. So each work-item finds its own, and they come out sorted.
//
// Flaw    It is latency-bound: each division waits for the last, and n work-items are too few to
//         hide that. svd/tuned runs many counts side by side.
// Entry   bisect(n, b, values): b holds the diagonal's n entries, then the superdiagonal's, then a
//         zero. The largest value comes first.
// Launch  1-D, a work-item per value.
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
