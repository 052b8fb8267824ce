// A Jacobi step is x += (b - A x) / diag(A). Nearly all of its work is y = A x, and here one
// work-item sums one row of that. jacobi/correct.cl does the rest.
//
// Flaw    Uncoalesced access, as consecutive work-items read a whole row apart; and low occupancy,
//         as there are only n of them. jacobi/tuned has a work-group read along each row.
// Entry   product(rows, n, a, x, y): A is rows x n and row-major.
// Launch  1-D, a work-item per row, rounded up to work-groups of `group`.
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
