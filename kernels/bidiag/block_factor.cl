// The compact WY form: a block of reflectors, the rows of Y, is I - Y' T Y with T upper triangular,
// so that matrix products can apply it.
//     T[j][j] = tau[j]        T[i][j] = -tau[j] sum(l < j) T[i][l] (Y Y')[l][j]
// A row of T needs no other row, so a work-item makes one.
//
// Entry   blockFactor(count, side, grams, taus, tauOffset, factors)
//         `grams` holds each block's Y Y', and `factors` gets its T: a row of `side` per reflector.
// Launch  1-D, a work-item per reflector.
#include "common/real.cl"

kernel void blockFactor(int count, int side, global const real* restrict grams,
                        global const real* restrict taus, int tauOffset,
                        global real* restrict factors) {
    const int index = get_global_id(0);
    if (index >= count) {
        return;
    }
    const int i = index % side;
    const int first = index - i;
    global real* row = factors + index * side;
    for (int j = 0; j < min(side, count - first); ++j) {
        real sum = 0;
        for (int l = i; l < j; ++l) {
            sum += row[l] * grams[(first + j) * side + l];
        }
        row[j] = taus[tauOffset + first + j] * (i == j ? 1 : -sum);
    }
}
