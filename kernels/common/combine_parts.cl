// Work-groups cannot wait for one another, so a reduction ends with a launch of one group over
// their results.
//
// Entry   combineParts(count, parts, largest, result, place, room): result[place] is the parts'
// sum, or with
//         `largest` their maximum, for parts that are not negative. `room` holds a real for each
//         item.
// Launch  1-D, one work-group.
#include "common/combine.cl"

#define AT_ONCE 8

kernel void combineParts(int count, global const real* restrict parts, int largest,
                         global real* result, int place, local real* room) {
    const uint items = get_local_size(0);
    Compensated total = {0, 0};
    real top = 0;
    for (uint first = get_local_id(0); first < count; first += AT_ONCE * items) {
        real some = 0;
        UNROLLED for (uint i = 0; i < AT_ONCE; ++i) {
            const real part = first + i * items < count ? parts[first + i * items] : 0;
            some += part;
            top = part > top ? part : top;
        }
        addTo(&total, some);
    }
    const real all = combineInTeam(largest ? top : total.sum, largest, items, room);
    if (get_local_id(0) == 0) {
        result[place] = all;
    }
}
