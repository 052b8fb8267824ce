// The reduction is bound by memory, so this one reads the matrix once for each column, where LAPACK
// reads it twice.
//
// Blocking. Within a panel the matrix A is left alone and stands for A - P Q'. Each step adds (u,
// x) to P's columns and (y, v) to Q's, where u and v are its two reflectors. After the panel, one
// matrix product brings A up to date.
//
// Fusing. Let c be column k. The left reflector turns c into beta e, so it turns row k into r = A'
// c / beta. The right reflector is r, scaled, and A r is wanted next. A column of A gives one
// element of r, and is then added to A r while it is still at hand. That is `sweep`. Q lies below
// A, and -P' c below c, so the same loop takes them in:
//
//      work, a column of which is contiguous      column          update finishes the step in O(m
//      PANEL):
//      +-----------+                              +-------+         y = (row k before the step) - r
//      |     A     | m, padded to `edge`          |   c   |         x = tau (A v - u y'v)
//      +-----------+                              +-------+         the next c = column k + 1 - u
//      y[k+1] - x |     Q'    | `used` of 2 PANEL rows       | -P' c |
//      +-----------+                              +-------+
//
// Entry   sweep(STEP) and update(STEP), in turn for each k; on a CPU also finishPanel(STEP). STEP
// is defined below. Macros  CPU_SHAPE (0 or 1); PANEL, the steps between two matrix products. Each
// shape names its other macros.
#include "bidiag/reflector.cl"

#define SLOTS (2 * PANEL)

// work      n columns and one of zeros, `stride` apart       panel     P's columns, `stride` apart
// r         the new row; r[k] is the left reflector's scale  partial   each of `sweepers` groups'
// part of A r shares    what update leaves for the next sweep, from each of `updaters` groups b,
// taus   n for the left reflectors, then n for the right ones left, right   the reflectors, a row
// each; with a stride of 0 they are not kept
#define STEP                                                                                  \
    int m, int n, int k, int stride, int sweepers, int updaters, global real *restrict work,  \
        global real *restrict panel, global real *restrict column, global real *restrict r,   \
        global real *restrict partial, global real *restrict shares, global real *restrict b, \
        global real *restrict taus, global real *restrict left, int leftStride,               \
        global real *restrict right, int rightStride

// What the whole of an update needs. v is 1 at k + 1, and h.scale r beyond.
typedef struct {
    Reflector h;
    real yNext;
    real yDotV;
} RightStep;

// `tail` is the sum of r's squares beyond k + 1. `next` and `rest` are row k's elements of column k
// + 1 and of A r.
INLINE RightStep rightStepOf(real rNext, real tail, real next, real rest) {
    RightStep step;
    step.h = reflectorOf(awayFromZero(rNext), tail);
    step.yNext = next - rNext;
    step.yDotV = step.yNext + step.h.scale * (rest - tail);
    return step;
}

#if CPU_SHAPE
#include "bidiag/tuned_cpu.cl"
#else
#include "bidiag/group_sum.cl"
#include "bidiag/tuned_gpu.cl"
#endif
