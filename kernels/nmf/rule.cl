// Lee and Seung's rule for one element of a factor.
#include "common/combine.cl"

// An element stays at least this, or is exactly 0. So no denominator underflows, and nothing
// becomes subnormal.
#if REAL_BYTES == 4
#define FLOOR 0x1p-40f
#else
#define FLOOR 0x1p-330
#endif

// These serve reals and their vectors alike. A zero row or column of A gives 0, and no division by
// it.
#define UPDATED(factor, numerator, denominator)                                         \
    ((numerator) > 0                                                                    \
         ? max((factor) * (numerator) / ((denominator) > 0 ? (denominator) : 1), FLOOR) \
         : 0)

// Summed over W before its update, this is |A|^2 - |A - W H|^2: the residual, for no further
// product.
#define EXPLAINED(factor, numerator, denominator) ((factor) * (2 * (numerator) - (denominator)))

// Ends a fused update on a GPU. W's work-groups each leave their items' `share` of that sum as a
// part. H's update has `partsBefore`, and one of its groups adds them up, which saves a launch.
INLINE void recordResidual(real share, global real* parts, uint partsBefore, global real* explained,
                           local real* room) {
    const uint group = get_group_id(1) * get_num_groups(0) + get_group_id(0);
    if (partsBefore > 0 && group > 0) {
        return;
    }
    real sum = partsBefore > 0 ? 0 : share;
    for (uint i = get_local_id(0); i < partsBefore; i += get_local_size(0)) {
        sum += parts[i];
    }
    sum = SUM_IN_GROUP(sum, room);
    if (get_local_id(0) == 0) {
        *(partsBefore > 0 ? explained : parts + group) = sum;
    }
}
