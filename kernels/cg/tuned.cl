// Conjugate gradients, wholly on the device. A step is spmv/tuned, which also sums p.q, and two
// fused passes over the vectors: descend() and turn(). The scalars never visit the host, which only
// reads `history` now and then. Once r.r is at most idleBelow, steps change neither x nor r, so
// those that were queued too many do no harm.
//
// Entry   begin, descend and turn; measure and normalise close an outer iteration of NAS CG.
//         `scalars` has two sets, so that a launch reads the set `old` while it writes the other.
//         `m` is the preconditioner, 1 / diag(A), and is read only with PRECONDITIONED.
// Macros  CPU_SHAPE (0 or 1), GROUP, PRECONDITIONED (0 or 1).
// Launch  1-D, the same number of work-groups of GROUP for every entry.
#include "common/shares.cl"

// r.r, r.z and the step's length.
enum { SQUARE, RHO, ALPHA, SCALARS };

#if PRECONDITIONED
#define Z(residual, i) ((residual) * m[i])
#else
#define Z(residual, i) (residual)
#endif

// r = b - q, where q is A x for the start. The turn() that follows reads set 0.
kernel void begin(int n, global const real* restrict m, global const real* restrict b,
                  global const real* restrict q, global real* restrict r, global real* restrict p,
                  global real* restrict scalars, global real* restrict residualShares) {
    local real room[2 * GROUP];
    real sums[2] = {0, 0};
    FOR_SHARE(i, n) {
        const real residual = b[i] - q[i];
        r[i] = residual;
        p[i] = 0;
        sums[SQUARE] += residual * residual;
        sums[RHO] += residual * Z(residual, i);
    }
    leaveShares(sums, 2, residualShares, room);
    if (get_global_id(0) == 0) {
        scalars[RHO] = scalars[ALPHA] = 0;
    }
}

// alpha = rho / p.q, and r -= alpha q. With needsDefinite, p.q <= 0 turns the residual into NaN.
kernel void descend(int n, int old, real idleBelow, int needsDefinite, int shareCount,
                    global const real* restrict curvatureShares, global const real* restrict m,
                    global const real* restrict q, global real* restrict r,
                    global real* restrict scalars, global real* restrict residualShares) {
    local real room[2 * GROUP];
    const real square = scalars[old * SCALARS + SQUARE];
    const real rho = scalars[old * SCALARS + RHO];
    real curvature;
    totalShares(&curvature, 1, curvatureShares, shareCount, room);
    const bool broken = needsDefinite && !(curvature > 0 && curvature < INFINITY);
    const real alpha = square <= idleBelow ? 0 : broken ? NAN : rho / curvature;

    real sums[2] = {0, 0};
    FOR_SHARE(i, n) {
        const real residual = r[i] - alpha * q[i];
        r[i] = residual;
        sums[SQUARE] += residual * residual;
        sums[RHO] += residual * Z(residual, i);
    }
    leaveShares(sums, 2, residualShares, room);
    if (get_global_id(0) == 0) {
        scalars[old * SCALARS + ALPHA] = alpha;
    }
}

// x += alpha p, which has waited until p is read anyway, and p = z + beta p.
kernel void turn(int n, int old, real idleBelow, int step,
                 global const real* restrict residualShares, global const real* restrict m,
                 global const real* restrict r, global real* restrict p, global real* restrict x,
                 global real* restrict scalars, global real* restrict history) {
    local real room[2 * GROUP];
    const real alpha = scalars[old * SCALARS + ALPHA];
    const real lastRho = scalars[old * SCALARS + RHO];
    real sums[2];
    totalShares(sums, 2, residualShares, get_num_groups(0), room);
    const real beta = sums[SQUARE] <= idleBelow || lastRho == 0 ? 0 : sums[RHO] / lastRho;

    FOR_SHARE(i, n) {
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
                    global const real* restrict q, global real* restrict shares) {
    local real room[3 * GROUP];
    real sums[3] = {0, 0, 0};
    FOR_SHARE(i, n) {
        sums[0] += x[i] * z[i];
        sums[1] += (x[i] - q[i]) * (x[i] - q[i]);
        sums[2] += z[i] * z[i];
    }
    leaveShares(sums, 3, shares, room);
}

// Records the first two of those sums, sets x = z / |z|, and clears z and q for the next solve.
kernel void normalise(int n, int iteration, global const real* restrict shares,
                      global real* restrict x, global real* restrict z, global real* restrict q,
                      global real* restrict figures) {
    local real room[3 * GROUP];
    real sums[3];
    totalShares(sums, 3, shares, get_num_groups(0), room);
    const real factor = 1 / sqrt(sums[2]);
    FOR_SHARE(i, n) {
        x[i] = factor * z[i];
        z[i] = q[i] = 0;
    }
    if (get_global_id(0) == 0) {
        figures[2 * iteration] = sums[0];
        figures[2 * iteration + 1] = sums[1];
    }
}
