// Copies a matrix into or out of the kernels' layout, before the first step and after the last.
//
// Entry   copyMatrix(rows, columns, from, fromStride, to, toDown, toAcross)
//         Element (i, j) goes to i * toDown + j * toAcross.
// Launch  1-D, any work-groups.
#include "common/streaming.cl"

// A work-item takes this many rows of a column, so that a transpose writes whole cache lines.
#define TOGETHER 16

kernel void copyMatrix(int rows, int columns, global const real* restrict from, int fromStride,
                       global real* restrict to, int toDown, int toAcross) {
    const uint cells = ((uint)rows + TOGETHER - 1) / TOGETHER * columns;
    const uint last = LAST_OF(cells);
    for (uint cell = FIRST_OF(cells) + get_local_id(0); cell < last; cell += get_local_size(0)) {
        const uint j = cell % columns;
        UNROLLED for (uint below = 0; below < TOGETHER; ++below) {
            const uint i = cell / columns * TOGETHER + below;
            if (i < rows) {
                to[i * toDown + j * toAcross] = from[i * fromStride + j];
            }
        }
    }
}
