// Lee and Seung's multiplicative update, for one element of a factor.
#include "common/combine.cl"

// An element is 0 or at least this, so that no denominator underflows and nothing is subnormal.
#if REAL_BYTES == 4
#define FLOOR 0x1p-40f
#else
#define FLOOR 0x1p-330
#endif

// factor * numerator / denominator, for reals or vectors. A zero row or column of A gives 0.
#define UPDATED(factor, numerator, denominator)                                         \
    ((numerator) > 0                                                                    \
         ? max((factor) * (numerator) / ((denominator) > 0 ? (denominator) : 1), FLOOR) \
         : 0)

// Summed over W before its update, this is |A|^2 - |A - W H|^2: the residual comes for free.
#define EXPLAINED(factor, numerator, denominator) ((factor) * (2 * (numerator) - (denominator)))
