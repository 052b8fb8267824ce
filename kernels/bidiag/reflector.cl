// A Householder reflector I - tau v v' turns a vector x into (beta, 0, 0, ...). Its v is 1, then
// scale times x's tail.
#ifndef BIDIAG_REFLECTOR
#define BIDIAG_REFLECTOR
#include "common/real.cl"

// The matrix is scaled to about 1. TINY is far below its rounding errors, and its square is far
// above underflow.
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

// A vector that starts with at least TINY has a reflector, so a zero column needs no case of its
// own.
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

// What B gets.
INLINE real entryOf(Reflector h) {
    return fabs(h.beta) < 2 * TINY ? 0 : h.beta;
}

#endif
