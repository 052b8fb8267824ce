// The update of a factor whose numerator and denominator are known, with a work-item per element.
#include "nmf/rule.cl"

kernel void update(int count, global real* factor, global const real* numerator,
                   global const real* denominator, global real* partialSums, local real* scratch) {
    const uint i = get_global_id(0);
    real explained = 0;
    if (i < count) {
        explained = EXPLAINED(factor[i], numerator[i], denominator[i]);
        factor[i] = UPDATED(factor[i], numerator[i], denominator[i]);
    }
    explained = SUM_IN_GROUP(explained, scratch);
    if (get_local_id(0) == 0) {
        partialSums[get_group_id(0)] = explained;
    }
}
