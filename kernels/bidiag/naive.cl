// Golub and Kahan's bidiagonalisation. A reflector from the left clears a column below the
// diagonal, one from the right clears a row beyond the superdiagonal, and so on. Each takes three
// launches: makeReflector finds v and tau, project w = tau A v, and subtractProduct A -= w v'.
//
// Flaw    It is memory-bound, with four passes over the rest of the matrix for each column.
//         bidiag/tuned needs one, by blocking and kernel fusion.
// Entry   The three kernels below. A vector starts at its offset. Within `a`, its elements are
//         `along` apart, and the next vector starts `across` further on.
// Macros  GROUP, a work-group's size.
// Launch  Work-groups of GROUP x 1. makeReflector: one. project: a work-item per output.
//         subtractProduct: 2-D, a work-item per element.
#include "bidiag/reflector.cl"
#include "common/partial_sums.cl"

kernel void makeReflector(int count, global const real* a, int offset, int along, global real* v,
                          int vOffset, global real* b, global real* taus, int index) {
    local real scratch[GROUP];
    const int id = get_local_id(0);
    global const real* x = a + offset;
    real squares = 0;
    for (int i = 1 + id; i < count; i += GROUP) {
        squares += x[i * along] * x[i * along];
    }
    sumOverGroup(&squares, 1, scratch);
    const Reflector h = reflectorOf(awayFromZero(x[0]), squares);
    for (int i = id; i < count; i += GROUP) {
        v[vOffset + i] = i == 0 ? 1 : h.scale * x[i * along];
    }
    if (id == 0) {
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
    // In blocks, since one long f32 sum would lose too many digits.
    real sum = 0;
    for (int start = 0; start < count; start += 256) {
        real partialSum = 0;
        for (int i = start; i < min(start + 256, count); ++i) {
            partialSum += a[offset + j * across + i * along] * v[vOffset + i];
        }
        sum += partialSum;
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
