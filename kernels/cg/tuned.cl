// Conjugate gradients, wholly on the device. A step is three fused kernels:
//
//     spmv/tuned   q = A p, and p.q
//     descend      alpha = rho / p.q        r -= alpha q        the new rho = r.z, and r.r
//     turn         x += alpha p             beta = the new rho / the old        p = z + beta p
//
// z is the preconditioned residual. A dot product passes from one kernel to the next as partial
// sums, so no scalar visits the host, which only reads `history` now and then. Once r.r is at most
// idleBelow, steps change neither x nor r, so those that were queued too many do no harm.
//
// Entry   begin, descend and turn; measure and normalise close an outer iteration of NAS CG.
//         `scalars` has two sets, so that a launch reads the set `old` while it writes the other.
//         `m` is the preconditioner, 1 / diag(A), and is read only with PRECONDITIONED.
// Macros  CPU_SHAPE (0 or 1); GROUP, a work-group's size; PRECONDITIONED (0 or 1).
// Launch  1-D, the same number of work-groups of GROUP for every entry.
#include "common/partial_sums.cl"

// A set of `scalars`: r.r, r.z and the step's length.
enum { SQUARE, RHO, ALPHA, SCALARS };

#if PRECONDITIONED
#define Z(residual, i) ((residual) * m[i])
#else
#define Z(residual, i) (residual)
#endif

// r = b - q, where q is A x for the start. The turn() that follows reads set 0.
kernel void begin(int n, global const real* restrict m, global const real* restrict b,
                  global const real* restrict q, global real* restrict r, global real* restrict p,
                  global real* restrict scalars, global real* restrict residualPartials) {
    local real scratch[2 * GROUP];
    real sums[2] = {0, 0};
    FOR_OWN_INDICES(i, n) {
        const real residual = b[i] - q[i];
        r[i] = residual;
        p[i] = 0;
        sums[SQUARE] += residual * residual;
        sums[RHO] += residual * Z(residual, i);
    }
    storePartialSums(sums, 2, residualPartials, scratch);
    if (get_global_id(0) == 0) {
        scalars[RHO] = scalars[ALPHA] = 0;
    }
}

// alpha = rho / p.q, and r -= alpha q. With needsDefinite, a curvature p.q <= 0 makes r NaN.
kernel void descend(int n, int old, real idleBelow, int needsDefinite, int partialCount,
                    global const real* restrict curvaturePartials, global const real* restrict m,
                    global const real* restrict q, global real* restrict r,
                    global real* restrict scalars, global real* restrict residualPartials) {
    local real scratch[2 * GROUP];
    const real square = scalars[old * SCALARS + SQUARE];
    const real rho = scalars[old * SCALARS + RHO];
    real curvature;
    addPartialSums(&curvature, 1, curvaturePartials, partialCount, scratch);
    const bool broken = needsDefinite && !(curvature > 0 && curvature < INFINITY);
    const real alpha = square <= idleBelow ? 0 : broken ? NAN : rho / curvature;

    real sums[2] = {0, 0};
    FOR_OWN_INDICES(i, n) {
        const real residual = r[i] - alpha * q[i];
        r[i] = residual;
        sums[SQUARE] += residual * residual;
        sums[RHO] += residual * Z(residual, i);
    }
    storePartialSums(sums, 2, residualPartials, scratch);
    if (get_global_id(0) == 0) {
        scalars[old * SCALARS + ALPHA] = alpha;
    }
}

// The new search direction, p = z + beta p. x += alpha p is done here, where p is read anyway.
kernel void turn(int n, int old, real idleBelow, int step,
                 global const real* restrict residualPartials, global const real* restrict m,
                 global const real* restrict r, global real* restrict p, global real* restrict x,
                 global real* restrict scalars, global real* restrict history) {
    local real scratch[2 * GROUP];
    const real alpha = scalars[old * SCALARS + ALPHA];
    const real lastRho = scalars[old * SCALARS + RHO];
    real sums[2];
    addPartialSums(sums, 2, residualPartials, get_num_groups(0), scratch);
    const real beta = sums[SQUARE] <= idleBelow || lastRho == 0 ? 0 : sums[RHO] / lastRho;

    FOR_OWN_INDICES(i, n) {
        const real direction = p[i];
        x[i] += alpha * direction;
        p[i] = Z(r[i], i) + beta * direction;
    }
    if (get_global_id(0) == 0) {
        scalars[(1 - old) * SCALARS + SQUARE] = history[step] = sums[SQUARE];
        scalars[(1 - old) * SCALARS + RHO] = sums[RHO];
    }
}

// NAS CG has solved A z = x, and q is A z. The sums are x.z, |x - q|^2 and z.z.
kernel void measure(int n, global const real* restrict x, global const real* restrict z,
                    global const real* restrict q, global real* restrict partialSums) {
    local real scratch[3 * GROUP];
    real sums[3] = {0, 0, 0};
    FOR_OWN_INDICES(i, n) {
        sums[0] += x[i] * z[i];
        sums[1] += (x[i] - q[i]) * (x[i] - q[i]);
        sums[2] += z[i] * z[i];
    }
    storePartialSums(sums, 3, partialSums, scratch);
}

// Records the first two of those sums, sets x = z / |z|, and clears z and q for the next solve.
kernel void normalise(int n, int iteration, global const real* restrict partialSums,
                      global real* restrict x, global real* restrict z, global real* restrict q,
                      global real* restrict figures) {
    local real scratch[3 * GROUP];
    real sums[3];
    addPartialSums(sums, 3, partialSums, get_num_groups(0), scratch);
    const real factor = 1 / sqrt(sums[2]);
    FOR_OWN_INDICES(i, n) {
        x[i] = factor * z[i];
        z[i] = q[i] = 0;
    }
    if (get_global_id(0) == 0) {
        figures[2 * iteration] = sums[0];
        figures[2 * iteration + 1] = sums[1];
    }
}
