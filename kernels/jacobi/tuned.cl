// A Jacobi step is bound by reading A. With temporal blocking, this reads little more than half.
//
// A step sweeps over bands of rows, alternately down and up. When it reaches a band, the next x is
// already known for the bands behind it. In those columns an element of A serves twice: with x for
// this step, and with the next x for the next step, whose partial sum is carried over. That step
// comes from the other side, so the carry is just the columns ahead of it, which it need not read.
// The iterates are Jacobi's own, with the sums in another order.
//
//      a sweep down A      | 1 . . . |      1   read, for this step
//                          | 2 1 . . |      2   read, for this step and the next
//                          | 2 2 1 . |      .   not read: carried over from the last step
//                          | 2 2 2 1 |
//
// Entry   sweep(n, first, last, onceFrom, onceTo, twiceFrom, twiceTo, carried,
//               a, b, diagonal, x, next, carry, y)
//         gives y = A x and the next x in the rows [first, last), from the columns
//         [onceFrom, onceTo) and [twiceFrom, twiceTo) and, if `carried`, the carry.
//         jacobi/correct.cl completes the step.
//         product(rows, n, a, x, y) is y = A x alone, for a band that is a buffer of its own.
// Macros  CPU_SHAPE (0 or 1); GROUP, a work-group's size; ROWS, summed together to reuse x.
//         CPU: WIDTH, the reals in a vector.
//         GPU: UNROLL, the columns that a work-item loads at once; PTX (0 or 1).
// Launch  1-D, work-groups of GROUP, which divide the rows among them.
#include "common/combine.cl"
#include "common/once.cl"
#include "common/partial_sums.cl"

// Over this work-item's columns in [from, to):
//     sums[r] += row[r] . x        and, if `twice`,        sums[ROWS + r] += row[r] . next
INLINE void addColumns(real* sums, global const real* const* row, int from, int to,
                       global const real* x, global const real* next, bool twice) {
#if CPU_SHAPE
    realv vectors[2 * ROWS];
    UNROLLED for (int v = 0; v < 2 * ROWS; ++v) {
        vectors[v] = 0;
    }
    for (; from + WIDTH <= to; from += WIDTH) {
        const realv old = LOAD(x + from);
        const realv fresh = twice ? LOAD(next + from) : 0;
        UNROLLED for (int r = 0; r < ROWS; ++r) {
            const realv elements = LOAD(row[r] + from);
            vectors[r] += elements * old;
            if (twice) {
                vectors[ROWS + r] += elements * fresh;
            }
        }
    }
    UNROLLED for (int r = 0; r < ROWS; ++r) {
        sums[r] += sumOfLanes(vectors[r]);
        if (twice) {
            sums[ROWS + r] += sumOfLanes(vectors[ROWS + r]);
        }
    }
#else
    // Many coalesced loads are issued before any of them is used, which hides their latency.
#pragma unroll 1
    for (; from + UNROLL * GROUP <= to; from += UNROLL * GROUP) {
        const int column = from + get_local_id(0);
        real elements[UNROLL][ROWS];
        UNROLLED for (int u = 0; u < UNROLL; ++u) {
            UNROLLED for (int r = 0; r < ROWS; ++r) {
                elements[u][r] = realOnce(row[r] + column + u * GROUP);
            }
        }
        UNROLLED for (int u = 0; u < UNROLL; ++u) {
            UNROLLED for (int r = 0; r < ROWS; ++r) {
                sums[r] += elements[u][r] * x[column + u * GROUP];
                if (twice) {
                    sums[ROWS + r] += elements[u][r] * next[column + u * GROUP];
                }
            }
        }
    }
#endif
    // The remainder.
    for (int column = from + get_local_id(0); column < to; column += GROUP) {
        UNROLLED for (int r = 0; r < ROWS; ++r) {
            const real element = row[r][column];
            sums[r] += element * x[column];
            if (twice) {
                sums[ROWS + r] += element * next[column];
            }
        }
    }
}

// Points at ROWS rows from `top` on, and clears their sums. Rows beyond the last repeat it.
INLINE void beginRows(real* sums, global const real** row, global const real* a, int n, int top,
                      int last) {
    UNROLLED for (int r = 0; r < ROWS; ++r) {
        row[r] = a + (size_t)min(top + r, last - 1) * n;
        sums[r] = sums[ROWS + r] = 0;
    }
}

// Visits this work-group's blocks of ROWS rows: a range of them on a CPU, and one on a GPU.
#if CPU_SHAPE
#define FOR_ROWS(top, first, last)                                                        \
    const int blocks = (last - first + ROWS - 1) / ROWS;                                  \
    for (int top = first + ROWS * FIRST_OF(blocks), end = first + ROWS * LAST_OF(blocks); \
         top < end; top += ROWS)
#else
#define FOR_ROWS(top, first, last) const int top = first + ROWS * get_group_id(0);
#endif

kernel void sweep(int n, int first, int last, int onceFrom, int onceTo, int twiceFrom, int twiceTo,
                  int carried, global const real* restrict a, global const real* restrict b,
                  global const real* restrict diagonal, global const real* restrict x,
                  global real* restrict next, global real* restrict carry,
                  global real* restrict y) {
    local real scratch[2 * ROWS * GROUP];
    FOR_ROWS(top, first, last) {
        global const real* row[ROWS];
        real sums[2 * ROWS];
        beginRows(sums, row, a, n, top, last);
        addColumns(sums, row, twiceFrom, twiceTo, x, next, true);
        addColumns(sums, row, onceFrom, onceTo, x, next, false);
        sumOverGroup(sums, 2 * ROWS, scratch);
        // next = x + (b - A x) / diag(A)
        for (int r = get_local_id(0); r < ROWS && top + r < last; r += GROUP) {
            // Selecting, where sums[r] would index, keeps the array in registers.
            real sum = 0;
            real ahead = 0;
            UNROLLED for (int own = 0; own < ROWS; ++own) {
                sum = own == r ? sums[own] : sum;
                ahead = own == r ? sums[ROWS + own] : ahead;
            }
            const int i = top + r;
            sum += carried ? carry[i] : 0;
            y[i] = sum;
            next[i] = x[i] + (b[i] - sum) / diagonal[i];
            carry[i] = ahead;
        }
    }
}

kernel void product(int rows, int n, global const real* restrict a, global const real* restrict x,
                    global real* restrict y) {
    local real scratch[ROWS * GROUP];
    FOR_ROWS(top, 0, rows) {
        global const real* row[ROWS];
        real sums[2 * ROWS];
        beginRows(sums, row, a, n, top, rows);
        addColumns(sums, row, 0, n, x, x, false);
        sumOverGroup(sums, ROWS, scratch);
        UNROLLED for (int r = 0; r < ROWS; ++r) {
            if (get_local_id(0) == 0 && top + r < rows) {
                y[top + r] = sums[r];
            }
        }
    }
}
