// On a CPU the products take nearly all the time, and the update only has to use vectors.
//
// Entry   update, as in nmf/naive.
// Macros  WIDTH, the reals in a vector.
// Launch  1-D, a few work-groups of one item for each core.
#include "common/streaming.cl"
#include "nmf/rule.cl"

#define BLOCK 4096

kernel void update(int count, global real* restrict factor, global const real* restrict numerator,
                   global const real* restrict denominator, global real* parts, local real* room) {
    const size_t last = LAST_OF(count);
    Compensated explained = {0, 0};
    size_t i = FIRST_OF(count);
    while (i + WIDTH <= last) {
        realv sums = 0;
        for (const size_t end = min(i + BLOCK, last); i + WIDTH <= end; i += WIDTH) {
            const realv old = LOAD(factor + i);
            const realv above = LOAD(numerator + i);
            const realv below = LOAD(denominator + i);
            sums += EXPLAINED(old, above, below);
            STORE(UPDATED(old, above, below), factor + i);
        }
        addTo(&explained, sumOfLanes(sums));
    }
    for (; i < last; ++i) {
        addTo(&explained, EXPLAINED(factor[i], numerator[i], denominator[i]));
        factor[i] = UPDATED(factor[i], numerator[i], denominator[i]);
    }
    parts[get_group_id(0)] = explained.sum;
}
