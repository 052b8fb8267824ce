// On a GPU launch overhead dominates, so half an iteration is fused into a product and an update.
//
//      n      rank      The factors lie beside A, in one array. Then one product, [A; H] H', gives
//   +-------+---+       both the numerator A H' and, below it, the Gram matrix H H'. Likewise,
// m |   A   | W |       [A W]' W gives A' W and W' W.
//   +-------+---+       The denominator is never stored: a work-group holds LINES lines of the
//   |   H   |           factor, and multiplies them by the Gram matrix as it updates them.
//   +-------+
//
// Entry   update(lines, rank, stacked, start, lineStep, rankStep, product, gram,
//                partialSums, partialCount, explained, step, own)
//         The factor's element (line, j) is stacked[start + line * lineStep + j * rankStep].
//         The product has `rank` columns, a multiple of 4, and its Gram matrix from row `gram` on.
//         recordResidual explains the partial sums. `own` is local memory for LINES * rank reals.
// Macros  LINES, the lines per work-group; ITEMS, a work-group's size.
// Launch  1-D, a work-group for every LINES lines.
#include "nmf/rule.cl"
#include "nmf/residual.cl"

// Rows of the Gram matrix whose loads are in flight together.
#define IN_FLIGHT 16

// denominator += (the lines) (a column of the Gram matrix), over its rows from `first` on.
INLINE void addRows(real* denominator, local const real4* own, global const real* restrict column,
                    uint rank, uint first) {
    real loaded[IN_FLIGHT];
    UNROLLED for (uint i = 0; i < IN_FLIGHT; ++i) {
        loaded[i] = first + i < rank ? column[(first + i) * rank] : 0;
    }
    UNROLLED for (uint i = 0; i < IN_FLIGHT; i += 4) {
        UNROLLED for (uint line = 0; line < LINES; ++line) {
            const real4 four = own[min(first + i, rank - 4) / 4 * LINES + line];
            denominator[line] += four.x * loaded[i] + four.y * loaded[i + 1] +
                                 four.z * loaded[i + 2] + four.w * loaded[i + 3];
        }
    }
}

// Where a line's element j lies in local memory, in reals.
INLINE uint placeOf(uint line, uint j) {
    return (j / 4 * LINES + line) * 4 + j % 4;
}

kernel __attribute__((reqd_work_group_size(ITEMS, 1, 1))) void update(
    int lines, int rank, global real* restrict stacked, int start, int lineStep, int rankStep,
    global const real* restrict product, int gram, global real* partialSums, int partialCount,
    global real* explained, int step, local real4* own) {
    local real scratch[ITEMS];
    local real* ownReals = (local real*)own;
    const uint first = get_group_id(0) * LINES;
    const uint count = min((uint)LINES, lines - first);
    global real* factor = stacked + start + first * lineStep;

    // 1. The work-group's lines of X, into local memory.
    for (uint j = get_local_id(0); j < rank; j += ITEMS) {
        UNROLLED for (uint line = 0; line < LINES; ++line) {
            ownReals[placeOf(line, j)] = line < count ? factor[line * lineStep + j * rankStep] : 0;
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    // 2. For a column j of those lines, X = X * (A Y) / (X (Y'Y)).
    real sum = 0;
    for (uint j = get_local_id(0); j < rank; j += ITEMS) {
        real numerator[LINES];
        real denominator[LINES];
        UNROLLED for (uint line = 0; line < LINES; ++line) {
            numerator[line] = line < count ? product[(first + line) * rank + j] : 0;
            denominator[line] = 0;
        }
        for (uint p = 0; p < rank; p += IN_FLIGHT) {
            addRows(denominator, own, product + gram * rank + j, rank, p);
        }
        UNROLLED for (uint line = 0; line < LINES; ++line) {
            const real old = ownReals[placeOf(line, j)];
            sum += EXPLAINED(old, numerator[line], denominator[line]);
            if (line < count) {
                factor[line * lineStep + j * rankStep] =
                    UPDATED(old, numerator[line], denominator[line]);
            }
        }
    }
    recordResidual(sum, partialSums, partialCount, explained + step, scratch);
}
