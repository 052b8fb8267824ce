// The Hillis-Steele scan. In each step, every element takes in the one `distance` before it, and
// the distance doubles. After log2(n) steps, each holds the sum of all up to itself.
//
// Flaw    Not work-efficient: n log2(n) additions where n would do, and a pass through global
//         memory for each step. scan/blelloch needs 2 n.
// Entry   scanStep(count, distance, from, to), for the distances 1, 2, 4 ... below `count`.
//         shiftRight(count, from, to) comes first in an exclusive scan.
// Launch  1-D, `count` work-items, rounded up to work-groups of `group`. A launch is one step, and
//         the next reads what it wrote.
#include "common/real.cl"

kernel void scanStep(int count, int distance, global const real* from, global real* to) {
    const uint i = get_global_id(0);
    if (i < count) {
        to[i] = i >= distance ? from[i - distance] + from[i] : from[i];
    }
}

kernel void shiftRight(int count, global const real* from, global real* to) {
    const uint i = get_global_id(0);
    if (i < count) {
        to[i] = i > 0 ? from[i - 1] : 0;
    }
}
