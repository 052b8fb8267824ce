// Lee and Seung's rule for one element of a factor.
#include "common/combine.cl"

// An element stays at least this, or is exactly 0. So no denominator underflows, and nothing becomes subnormal.
#if REAL_BYTES == 4
#define FLOOR 0x1p-40f
#else
#define FLOOR 0x1p-330
#endif

// These serve reals and their vectors alike. A zero row or column of A gives 0, and no division by it.
#define UPDATED(factor, numerator, denominator) \
    ((numerator) > 0 ? max((factor) * (numerator) / ((denominator) > 0 ? (denominator) : 1), FLOOR) : 0)

// Summed over W before its update, this is |A|^2 - |A - W H|^2: the residual, for no further product.
#define EXPLAINED(factor, numerator, denominator) ((factor) * (2 * (numerator) - (denominator)))
