// Sliced ELLPACK (SELL). Slices of HEIGHT rows are padded with zeros to their longest row, and
// stored in layers: first every row's first entry, then every row's second. A work-item sums a row,
// as in spmv/naive, but now the loads are coalesced.
//
// Flaw    Padding and load imbalance, where rows differ in length. spmv/tuned sorts the rows, and
//         splits the long ones.
// Entry   spmv(rows, starts, columns, values, x, y): slice s has the layers from starts[s] up to
//         starts[s + 1].
// Macros  HEIGHT, the rows in a slice.
// Launch  1-D, a work-item per row, rounded up to work-groups of `group`.
#include "common/real.cl"

kernel void spmv(int rows, global const int* starts, global const int* columns,
                 global const real* values, global const real* x, global real* y) {
    const int row = get_global_id(0);
    if (row >= rows) {
        return;
    }

    const int slice = row / HEIGHT;
    real sum = 0;
    for (int layer = starts[slice]; layer < starts[slice + 1]; ++layer) {
        const size_t entry = (size_t)layer * HEIGHT + row % HEIGHT;
        sum += values[entry] * x[columns[entry]];
    }
    y[row] = sum;
}
