// The test is separable, and run lengths make its cost independent of k. A work-item walks up a
// column, and marks where k bright values lie below one another. Then one walks along a row, and
// keeps the marks that k - 1 others follow.
//
// Flaw    Low occupancy, with only a work-item per column or row; and rowRuns is uncoalesced.
//         bright-spots/tuned works on all positions in parallel, as bits.
// Entry   columnRuns(rows, columns, k, threshold, a, mask), then
//         rowRuns(rows, columns, k, mask, count). The count starts at 0.
// Launch  1-D, `columns` and then `rows` work-items, rounded up to work-groups of `group`.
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
    local uint groupCount;
    const size_t row = get_global_id(0);
    uint windows = 0;
    int run = 0;
    for (int column = columns - 1; column >= 0 && row < rows; --column) {
        run = mask[row * columns + column] ? run + 1 : 0;
        mask[row * columns + column] = run >= k;
        windows += run >= k;
    }
    countInGroup(windows, &groupCount, count);
}
