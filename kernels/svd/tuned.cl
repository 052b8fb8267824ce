// The singular values of a bidiagonal matrix, by bisection. A count is one long chain of dependent
// divisions, so the gain is in running many counts side by side.
// CPU: a core takes CHAINS SIMD vectors of values at once.
// GPU: there are more lanes than values, so it uses multisection: 16 work-items cut a value's
// interval into 16 at each step.
//
// Entry   bisect(n, b, values): b holds the diagonal's n entries, then the superdiagonal's, then a
//         zero. The largest value comes first.
// Macros  CPU_SHAPE (0 or 1); SHARE, the values per work-group; CPU: WIDTH, the reals in a vector.
// Launch  1-D, n / SHARE work-groups, rounded up. CPU: of one work-item. GPU: of up to 16 SHARE.
#include "common/real.cl"

#if CPU_SHAPE
typedef realv lanes;
#else
typedef real lanes;
#endif
#include "svd/counting.cl"

#if CPU_SHAPE
#define CHAINS (SHARE / WIDTH)

kernel void bisect(int n, global const real* b, global real* values) {
    const int first = get_group_id(0) * SHARE;
    // Each value's rank, counted from the smallest. At the end, this holds the values.
    real numbers[SHARE];
    for (int i = 0; i < SHARE; ++i) {
        numbers[i] = n - first - i;
    }
    realv lower[CHAINS], shift[CHAINS], carry[CHAINS], below[CHAINS];
    UNROLLED for (int c = 0; c < CHAINS; ++c) {
        lower[c] = 0;
    }
    real width = upperBound(n, b);
    for (int halving = 0; halving < HALVINGS; ++halving) {
        width /= 2;
        UNROLLED for (int c = 0; c < CHAINS; ++c) {
            shift[c] = (lower[c] + width) * (lower[c] + width);
            carry[c] = -shift[c];
            below[c] = 0;
        }
        for (int i = 0; i < n; ++i) {
            UNROLLED for (int c = 0; c < CHAINS; ++c) {
                countPivot(b[i], b[n + i], shift[c], &carry[c], &below[c]);
            }
        }
        UNROLLED for (int c = 0; c < CHAINS; ++c) {
            lower[c] = below[c] < LOAD(numbers + c * WIDTH) ? lower[c] + width : lower[c];
        }
    }
    UNROLLED for (int c = 0; c < CHAINS; ++c) {
        STORE(lower[c], numbers + c * WIDTH);
    }
    for (int i = 0; i < min(SHARE, n - first); ++i) {
        values[first + i] = numbers[i];
    }
}

#else
#define CUTS 16
// The work-group's work-items divide the indices among them.
#define EACH(index, count) \
    for (int index = get_local_id(0); index < (count); index += get_local_size(0))

kernel void bisect(int n, global const real* restrict b, global real* restrict values) {
    local real lower[SHARE];
    local int isBelowValue[SHARE * CUTS];
    const int first = get_group_id(0) * SHARE;
    EACH(value, SHARE) {
        lower[value] = 0;
    }
    real width = upperBound(n, b);
    for (int step = 0; step < HALVINGS / 4; ++step) {
        width /= CUTS;
        barrier(CLK_LOCAL_MEM_FENCE);
        // 1. A count at each cut tells whether it lies below the value.
        EACH(trial, SHARE * CUTS) {
            const real x = lower[trial / CUTS] + (trial % CUTS + 1) * width;
            real carry = -x * x;
            real below = 0;
#pragma unroll 8
            for (int i = 0; i < n; ++i) {
                countPivot(b[i], b[n + i], x * x, &carry, &below);
            }
            isBelowValue[trial] = below < n - first - trial / CUTS;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        // 2. The interval moves up to the last cut that does.
        EACH(value, SHARE) {
            int passed = 0;
            for (int cut = 0; cut < CUTS - 1; ++cut) {
                passed += isBelowValue[value * CUTS + cut];
            }
            lower[value] += passed * width;
        }
    }
    EACH(value, min(SHARE, n - first)) {
        values[first + value] = lower[value];
    }
}
#endif
