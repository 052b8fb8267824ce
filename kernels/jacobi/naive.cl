// The textbook kernel: one work-item sums one row of y = A x, the heavy part of a Jacobi step.
// On a GPU, neighbouring items read a whole row apart, and a few thousand items are too few to hide
// the waiting.
//
// Entry   product(rows, n, a, x, y): A is rows x n and row-major. jacobi/correct.cl completes the
// step. Launch  1-D, an item a row, rounded up to work-groups of `group`.
#include "common/real.cl"

kernel void product(int rows, int n, global const real* a, global const real* x, global real* y) {
    const int row = get_global_id(0);
    if (row >= rows) {
        return;
    }

    real sum = 0;
    for (int column = 0; column < n; ++column) {
        sum += a[(size_t)row * n + column] * x[column];
    }
    y[row] = sum;
}
