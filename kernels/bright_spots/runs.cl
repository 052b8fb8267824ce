// Run lengths make the cost independent of k. An item walks up a column and marks where k bright
// values lie below one another; then an item walks along a row and keeps the marks that k - 1
// others follow. The price is parallelism: there is an item only for each column, and then for each
// row.
//
// Entry   columnRuns(rows, columns, k, threshold, a, mask), then rowRuns(rows, columns, k, mask,
// count).
//         The count starts at 0.
// Launch  1-D, `columns` items and then `rows` items, rounded up to work-groups of `group`.
#include "bright_spots/count.cl"

kernel void columnRuns(int rows, int columns, int k, real threshold, global const real* restrict a,
                       global uchar* restrict mask) {
    const size_t column = get_global_id(0);
    int run = 0;
    for (int row = rows - 1; row >= 0 && column < columns; --row) {
        run = a[row * columns + column] >= threshold ? run + 1 : 0;
        mask[row * columns + column] = run >= k;
    }
}

kernel void rowRuns(int rows, int columns, int k, global uchar* mask, global uint* count) {
    local uint ofGroup;
    const size_t row = get_global_id(0);
    uint windows = 0;
    int run = 0;
    for (int column = columns - 1; column >= 0 && row < rows; --column) {
        run = mask[row * columns + column] ? run + 1 : 0;
        mask[row * columns + column] = run >= k;
        windows += run >= k;
    }
    countInGroup(windows, &ofGroup, count);
}
