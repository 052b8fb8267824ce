// The Sturm count. By Sylvester's law of inertia, as many singular values of B lie below x as
// B'B - x^2 I has negative pivots. `lanes` is real, or a SIMD vector that tries several x at once.

// Halvings that take an interval from the largest singular value to below its last digit.
#if REAL_BYTES == 8
#define HALVINGS 56
#define EPSILON DBL_EPSILON
#else
#define HALVINGS 28
#define EPSILON FLT_EPSILON
#endif

// A bound on all singular values. It is a power of two, so that halving it is exact.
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

// One pivot, from B's diagonal entry d and superdiagonal entry e. `shift` is x^2, and `carry`
// starts at -shift. A pivot near zero is replaced, so that the division is safe.
INLINE void countPivot(real d, real e, lanes shift, lanes* carry, lanes* below) {
    const lanes exact = d * d + *carry;
    const lanes least = EPSILON * shift;
    const lanes pivot = fabs(exact) < least ? least : exact;
    *below += pivot < 0 ? (lanes)1 : (lanes)0;
    *carry = *carry / pivot * (e * e) - shift;
}
