// The last launch of a reduction. Work-groups cannot wait for one another, so each has stored a
// partial result, and now a single work-group combines those.
//
// Entry   combineParts(count, partials, largest, result, place, scratch)
//         result[place] gets the sum of the partials, or with `largest` their maximum, for which
//         they must not be negative. `scratch` holds a real for each work-item.
// Launch  1-D, one work-group.
#include "common/combine.cl"

// Loads that a work-item issues before it waits for the first.
#define IN_FLIGHT 8

kernel void combineParts(int count, global const real* restrict partials, int largest,
                         global real* result, int place, local real* scratch) {
    const uint items = get_local_size(0);
    Compensated total = {0, 0};
    real maximum = 0;
    for (uint first = get_local_id(0); first < count; first += IN_FLIGHT * items) {
        real batch = 0;
        UNROLLED for (uint i = 0; i < IN_FLIGHT; ++i) {
            const real partial = first + i * items < count ? partials[first + i * items] : 0;
            batch += partial;
            maximum = partial > maximum ? partial : maximum;
        }
        addTo(&total, batch);
    }
    const real all = combineInTeam(largest ? maximum : total.sum, largest, items, scratch);
    if (get_local_id(0) == 0) {
        result[place] = all;
    }
}
