// The singular values of a bidiagonal matrix by bisection. A count is one long chain of divisions,
// each waiting for the last, so the gain is in running many counts side by side. A CPU core takes
// CHAINS vectors of values at once. A GPU has more lanes than there are values, so 16 items cut a
// value's interval into 16 in each round.
//
// Entry   bisect(n, b, values)
//         b holds the n entries of the diagonal, then those beside it, and a zero. The largest
//         value comes first.
// Macros  CPU_SHAPE (0 or 1); SHARE, the values of a work-group; on a CPU, WIDTH, the reals in a
// vector. Launch  1-D, n / SHARE work-groups, rounded up: of one item on a CPU, and of up to 16
// SHARE on a GPU.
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
#define EACH(index, count) \
    for (int index = get_local_id(0); index < (count); index += get_local_size(0))

kernel void bisect(int n, global const real* restrict b, global real* restrict values) {
    local real lower[SHARE];
    local int isPassed[SHARE * CUTS];
    const int first = get_group_id(0) * SHARE;
    EACH(value, SHARE) {
        lower[value] = 0;
    }
    real width = upperBound(n, b);
    for (int round = 0; round < HALVINGS / 4; ++round) {
        width /= CUTS;
        barrier(CLK_LOCAL_MEM_FENCE);
        EACH(probe, SHARE * CUTS) {
            const real x = lower[probe / CUTS] + (probe % CUTS + 1) * width;
            real carry = -x * x;
            real below = 0;
            _Pragma("unroll 8") for (int i = 0; i < n; ++i) {
                countPivot(b[i], b[n + i], x * x, &carry, &below);
            }
            isPassed[probe] = below < n - first - probe / CUTS;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        EACH(value, SHARE) {
            int passed = 0;
            for (int cut = 0; cut < CUTS - 1; ++cut) {
                passed += isPassed[value * CUTS + cut];
            }
            lower[value] += passed * width;
        }
    }
    EACH(value, min(SHARE, n - first)) {
        values[first + value] = lower[value];
    }
}
#endif
