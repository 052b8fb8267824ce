// One work-item tests the k x k window at its own top-left corner, value by value.
//
// Flaw    Redundant loads: windows overlap, so a value is loaded up to k * k times. The early exit
//         also causes divergence. bright-spots/runs loads each value once.
// Entry   brightSpots(rows, columns, k, threshold, a, mask, count, first, last), for the corners
//         [first, last), numbered along the rows. The count starts at 0.
// Launch  1-D, last - first work-items, rounded up to work-groups of `group`.
#include "bright_spots/count.cl"

kernel void brightSpots(int rows, int columns, int k, real threshold, global const real* a,
                        global uchar* mask, global uint* count, int first, int last) {
    local uint groupCount;
    const uint corner = first + get_global_id(0);
    bool bright = corner < last && corner / columns + k <= rows && corner % columns + k <= columns;
    for (int i = 0; bright && i < k; ++i) {
        for (int j = 0; bright && j < k; ++j) {
            bright = a[corner + i * columns + j] >= threshold;
        }
    }
    if (corner < last) {
        mask[corner] = bright;
    }
    countInGroup(bright, &groupCount, count);
}
