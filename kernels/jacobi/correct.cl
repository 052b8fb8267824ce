// The cheap half of a Jacobi step, given y = A x:
//     r = b - y        history[step] = r.r        x += r / diag(A)
// Once r.r has reached `target`, x is left alone. So the host may queue steps ahead, and x is still
// that of the step which met the tolerance.
//
// Macros  CPU_SHAPE (0); GROUP, a work-group's size.
// Launch  1-D, one work-group.
#include "common/partial_sums.cl"

kernel void correct(int n, int step, int maxSteps, real target, global const real* restrict b,
                    global const real* restrict diagonal, global const real* restrict y,
                    global real* restrict x, global real* restrict history) {
    local real scratch[GROUP];
    const real before = step == 0 ? INFINITY : history[step - 1];
    real square = 0;
#pragma unroll 4
    for (int i = get_local_id(0); i < n; i += GROUP) {
        square += (b[i] - y[i]) * (b[i] - y[i]);
    }
    sumOverGroup(&square, 1, scratch);
    square = before > target ? square : before;

    if (square > target && step < maxSteps) {
#pragma unroll 4
        for (int i = get_local_id(0); i < n; i += GROUP) {
            x[i] += (b[i] - y[i]) / diagonal[i];
        }
    }
    if (get_local_id(0) == 0) {
        history[step] = square;
    }
}
