// A Householder reflector, I - tau v v', maps a vector x to (beta, 0, 0, ...).
// Its v is 1, followed by `scale` times the rest of x.
#ifndef BIDIAG_REFLECTOR
#define BIDIAG_REFLECTOR
#include "common/real.cl"

// The matrix is scaled to about 1. TINY is far below its rounding errors, yet can be squared.
#if REAL_BYTES == 8
#define TINY 0x1p-400
#else
#define TINY 0x1p-45f
#endif

typedef struct {
    real beta;
    real tau;
    real scale;
} Reflector;

// A vector that starts with at least TINY has a reflector, so a zero column is no special case.
INLINE real awayFromZero(real head) {
    return fabs(head) < TINY ? TINY : head;
}

// `head` is away from zero, and `tail` is the sum of the other elements' squares.
INLINE Reflector reflectorOf(real head, real tail) {
    const real norm = sqrt(head * head + tail);
    Reflector h;
    h.beta = head < 0 ? norm : -norm;
    h.tau = (h.beta - head) / h.beta;
    h.scale = 1 / (head - h.beta);
    return h;
}

// The entry of the bidiagonal matrix B.
INLINE real entryOf(Reflector h) {
    return fabs(h.beta) < 2 * TINY ? 0 : h.beta;
}

#endif
