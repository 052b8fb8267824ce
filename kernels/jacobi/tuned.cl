// A Jacobi step is bound by reading A, so this one reads little more than half of it.
//
// A step sweeps over bands of rows, downwards and upwards in turn. When a band's turn comes, the
// next x is known for the columns of the bands behind it. Those elements of A serve twice: with x
// for this step, and with the next x for the next step, whose sum is carried over. That step comes
// from the other side, so what was carried is just the part ahead of it, which it need not read.
// The iterates are Jacobi's own, with the sums in another order.
//
// Entry   sweep(n, first, last, onceFrom, onceTo, twiceFrom, twiceTo, carried, a, b, diagonal, x,
// next, carry, y)
//         gives y = A x and the next x in the rows [first, last), from the columns [onceFrom,
//         onceTo) and [twiceFrom, twiceTo) and, if `carried`, the carry. jacobi/correct.cl
//         completes the step. product(rows, n, a, x, y) is y = A x alone, for a band that is a
//         buffer of its own.
// Macros  CPU_SHAPE (0 or 1), GROUP, ROWS (summed at once, so that they share the loads of x);
// WIDTH for a CPU;
//         UNROLL, the columns that an item loads at once, and PTX for a GPU.
// Launch  1-D, work-groups of GROUP, which divide the rows among them.
#include "common/combine.cl"
#include "common/once.cl"
#include "common/shares.cl"

// Adds this item's part of the columns [from, to) to sums[r] for x, and if `twice`, to sums[ROWS +
// r] for next.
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
    // Many loads are issued before any of them is used.
#pragma unroll 1
    for (; from + UNROLL * GROUP <= to; from += UNROLL * GROUP) {
        const int column = from + get_local_id(0);
        real elements[UNROLL][ROWS];
        UNROLLED for (int turn = 0; turn < UNROLL; ++turn) {
            UNROLLED for (int r = 0; r < ROWS; ++r) {
                elements[turn][r] = realOnce(row[r] + column + turn * GROUP);
            }
        }
        UNROLLED for (int turn = 0; turn < UNROLL; ++turn) {
            UNROLLED for (int r = 0; r < ROWS; ++r) {
                sums[r] += elements[turn][r] * x[column + turn * GROUP];
                if (twice) {
                    sums[ROWS + r] += elements[turn][r] * next[column + turn * GROUP];
                }
            }
        }
    }
#endif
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

// Past the last row, that one is read again.
INLINE void beginRows(real* sums, global const real** row, global const real* a, int n, int top,
                      int last) {
    UNROLLED for (int r = 0; r < ROWS; ++r) {
        row[r] = a + (size_t)min(top + r, last - 1) * n;
        sums[r] = sums[ROWS + r] = 0;
    }
}

// A GPU has a work-group for each ROWS rows, and a CPU a few for each core.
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
    local real room[2 * ROWS * GROUP];
    FOR_ROWS(top, first, last) {
        global const real* row[ROWS];
        real sums[2 * ROWS];
        beginRows(sums, row, a, n, top, last);
        addColumns(sums, row, twiceFrom, twiceTo, x, next, true);
        addColumns(sums, row, onceFrom, onceTo, x, next, false);
        sumOverGroup(sums, 2 * ROWS, room);
        for (int r = get_local_id(0); r < ROWS && top + r < last; r += GROUP) {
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
    local real room[ROWS * GROUP];
    FOR_ROWS(top, 0, rows) {
        global const real* row[ROWS];
        real sums[2 * ROWS];
        beginRows(sums, row, a, n, top, rows);
        addColumns(sums, row, 0, n, x, x, false);
        sumOverGroup(sums, ROWS, room);
        UNROLLED for (int r = 0; r < ROWS; ++r) {
            if (get_local_id(0) == 0 && top + r < rows) {
                y[top + r] = sums[r];
            }
        }
    }
}
