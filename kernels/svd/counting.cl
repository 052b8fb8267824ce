// By Sylvester's law of inertia, as many singular values of B lie below x as B'B - x^2 I has
// negative pivots. `lanes` is real, or a vector of them that tries several x at once.

// Halvings that take an interval from the largest singular value to below its last digit.
#if REAL_BYTES == 8
#define HALVINGS 56
#define EPSILON DBL_EPSILON
#else
#define HALVINGS 28
#define EPSILON FLT_EPSILON
#endif

// A power of two above every singular value, so that halving is exact. b holds the diagonal, then
// its neighbours.
INLINE real upperBound(int n, global const real* b) {
    real largest = 0;
    for (int i = 0; i < n; ++i) {
        const real sum = fabs(b[i]) + fabs(b[n + i]);
        const real other = i > 0 ? fabs(b[i]) + fabs(b[n + i - 1]) : 0;
        largest = max(largest, max(sum, other));
    }
    real bound = 1;
    while (bound <= largest) {
        bound *= 2;
    }
    return bound;
}

// One row of the factorisation, from B's entries d and e. `carry` starts at -shift, which is -x^2.
INLINE void countPivot(real d, real e, lanes shift, lanes* carry, lanes* below) {
    const lanes exact = d * d + *carry;
    const lanes least = EPSILON * shift;
    const lanes pivot = fabs(exact) < least ? least : exact;
    *below += pivot < 0 ? (lanes)1 : (lanes)0;
    *carry = *carry / pivot * (e * e) - shift;
}
