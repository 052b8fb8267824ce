// Scalar CSR: one work-item sums one row of y = A x.
//
// Flaw    Uncoalesced access, as consecutive work-items read a row apart; and divergence, as a warp
//         waits for its longest row. spmv/vector reads along each row.
// Entry   spmv(rows, starts, columns, values, x, y): row i has the entries from starts[i] up to
//         starts[i + 1].
// Launch  1-D, a work-item per row, rounded up to work-groups of `group`.
#include "common/real.cl"

kernel void spmv(int rows, global const int* starts, global const int* columns,
                 global const real* values, global const real* x, global real* y) {
    const int row = get_global_id(0);
    if (row >= rows) {
        return;
    }

    real sum = 0;
    for (int entry = starts[row]; entry < starts[row + 1]; ++entry) {
        sum += values[entry] * x[columns[entry]];
    }
    y[row] = sum;
}
