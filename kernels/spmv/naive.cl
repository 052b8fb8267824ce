// The textbook kernel: one work-item sums one row of y = A x.
// Neighbouring items read far apart, and all of them wait for the one with the longest row.
//
// Entry   spmv(rows, starts, columns, values, x, y): row i has the entries starts[i] to starts[i +
// 1] - 1. Launch  1-D, an item a row, rounded up to work-groups of `group`.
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
