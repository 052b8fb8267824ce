// On a GPU a small launch costs as much as a large one, so half an iteration is one product and one
// update.
//
//      n      rank      The factors lie beside A, in one array. Then one product, [A; H] H', gives
//      both the
//   +-------+---+       numerator A H' and, below it, H H'; and [A W]' W gives A' W and W' W.
// m |   A   | W |       The denominator is never stored: a work-group holds LINES rows of W, or
// columns of H,
//   +-------+---+       and multiplies them by that small matrix as it updates them.
//   |   H   |
//   +-------+
//
// Entry   update(lines, rank, stacked, start, lineStep, rankStep, product, gram, parts,
// partsBefore, explained, step, own)
//         The factor's element (line, j) is stacked[start + line * lineStep + j * rankStep]. The
//         product has `rank` columns, a multiple of 4, and its small matrix begins at row `gram`.
//         W's update has partsBefore = 0, and leaves a part of the residual for each work-group;
//         H's sums that many into explained[step].
// Macros  LINES; ITEMS, a work-group's size. `own` is local memory for LINES * rank reals.
// Launch  1-D, a work-group for each LINES lines.
#include "nmf/rule.cl"

// Rows of the small matrix whose loads are in flight together.
#define AT_ONCE 16

INLINE void addRows(real* below, local const real4* own, global const real* restrict column,
                    uint rank, uint first) {
    real held[AT_ONCE];
    UNROLLED for (uint i = 0; i < AT_ONCE; ++i) {
        held[i] = first + i < rank ? column[(first + i) * rank] : 0;
    }
    UNROLLED for (uint i = 0; i < AT_ONCE; i += 4) {
        UNROLLED for (uint line = 0; line < LINES; ++line) {
            const real4 four = own[min(first + i, rank - 4) / 4 * LINES + line];
            below[line] += four.x * held[i] + four.y * held[i + 1] + four.z * held[i + 2] +
                           four.w * held[i + 3];
        }
    }
}

// Where a line's element j lies in local memory, in reals.
INLINE uint placeOf(uint line, uint j) {
    return (j / 4 * LINES + line) * 4 + j % 4;
}

kernel __attribute__((reqd_work_group_size(ITEMS, 1, 1))) void update(
    int lines, int rank, global real* restrict stacked, int start, int lineStep, int rankStep,
    global const real* restrict product, int gram, global real* parts, int partsBefore,
    global real* explained, int step, local real4* own) {
    local real room[ITEMS];
    local real* ownReals = (local real*)own;
    const uint first = get_group_id(0) * LINES;
    const uint count = min((uint)LINES, lines - first);
    global real* factor = stacked + start + first * lineStep;
    for (uint j = get_local_id(0); j < rank; j += ITEMS) {
        UNROLLED for (uint line = 0; line < LINES; ++line) {
            ownReals[placeOf(line, j)] = line < count ? factor[line * lineStep + j * rankStep] : 0;
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    real sum = 0;
    for (uint j = get_local_id(0); j < rank; j += ITEMS) {
        real above[LINES];
        real below[LINES];
        UNROLLED for (uint line = 0; line < LINES; ++line) {
            above[line] = line < count ? product[(first + line) * rank + j] : 0;
            below[line] = 0;
        }
        for (uint p = 0; p < rank; p += AT_ONCE) {
            addRows(below, own, product + gram * rank + j, rank, p);
        }
        UNROLLED for (uint line = 0; line < LINES; ++line) {
            const real old = ownReals[placeOf(line, j)];
            sum += EXPLAINED(old, above[line], below[line]);
            if (line < count) {
                factor[line * lineStep + j * rankStep] = UPDATED(old, above[line], below[line]);
            }
        }
    }
    recordResidual(sum, parts, partsBefore, explained + step, room);
}
