// Sliced ELLPACK. The rows are stored in slices of HEIGHT, padded with zeros to the slice's
// longest, and column by column: first every row's first entry, then every second one. An item sums
// a row, as in the textbook kernel, but now neighbouring items read neighbouring addresses. The
// price is the padding.
//
// Entry   spmv(rows, starts, columns, values, x, y): slice s has the layers starts[s] to starts[s +
// 1] - 1, and
//         a layer holds one entry of each of its rows.
// Macros  HEIGHT
// Launch  1-D, an item a row, rounded up to work-groups of `group`.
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
