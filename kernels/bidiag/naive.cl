// Golub and Kahan's reduction as in the textbook. A reflector from the left clears a column below
// the diagonal, one from the right clears a row beyond its neighbour, and so on. Each reflector
// takes three launches, and the second and third both go through all that is left of the matrix: A
// -= (tau A v) v'.
//
// Entry   makeReflector(count, a, offset, along, v, vOffset, b, taus, index)     one work-group
//         project(outputs, count, a, offset, across, along, v, vOffset, taus, index, w)     an item
//         for each output subtractProduct(rows, columns, a, offset, stride, x, xOffset, y, yOffset)
//         2-D, an item for each element Vectors start at their offsets. A vector within `a` has its
//         elements `along` apart, and the next one starts `across` further on.
// Macros  GROUP, the items in a work-group.
// Launch  work-groups of GROUP x 1.
#include "bidiag/reflector.cl"
#include "bidiag/group_sum.cl"

kernel void makeReflector(int count, global const real* a, int offset, int along, global real* v,
                          int vOffset, global real* b, global real* taus, int index) {
    local real2 room[SUM_ROOM];
    const int item = get_local_id(0);
    global const real* x = a + offset;
    real squares = 0;
    for (int i = 1 + item; i < count; i += GROUP) {
        squares += x[i * along] * x[i * along];
    }
    const Reflector h = reflectorOf(awayFromZero(x[0]), sumOverGroup((real2)(squares, 0), room).x);
    for (int i = item; i < count; i += GROUP) {
        v[vOffset + i] = i == 0 ? 1 : h.scale * x[i * along];
    }
    if (item == 0) {
        b[index] = entryOf(h);
        taus[index] = h.tau;
    }
}

kernel void project(int outputs, int count, global const real* a, int offset, int across, int along,
                    global const real* v, int vOffset, global const real* taus, int index,
                    global real* w) {
    const int j = get_global_id(0);
    if (j >= outputs) {
        return;
    }
    // In pieces, since one long f32 sum would lose too many digits.
    real sum = 0;
    for (int start = 0; start < count; start += 256) {
        real piece = 0;
        for (int i = start; i < min(start + 256, count); ++i) {
            piece += a[offset + j * across + i * along] * v[vOffset + i];
        }
        sum += piece;
    }
    w[j] = taus[index] * sum;
}

kernel void subtractProduct(int rows, int columns, global real* a, int offset, int stride,
                            global const real* x, int xOffset, global const real* y, int yOffset) {
    const int column = get_global_id(0);
    for (int row = get_global_id(1); row < rows && column < columns; row += get_global_size(1)) {
        a[offset + row * stride + column] -= x[xOffset + row] * y[yOffset + column];
    }
}
