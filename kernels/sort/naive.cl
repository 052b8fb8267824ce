// Batcher's bitonic sort. Sorted runs of 1, 2, 4 ... keys are merged in pairs. A merge compares
// each key of one run with its mirror image in the other, and then keys at half that distance, a
// quarter, and so on. The smaller key always goes left, so a missing partner counts as infinite.
//
// Flaw    Repeated global loads: a launch and a pass through global memory for each of about
//         log2(n)^2 / 2 steps. sort/local does the short steps in local memory.
// Entry   bitonicStep(count, run, distance, keys), in place: for each run = 1, 2, 4 ... below
//         `count`, with distance = run, run / 2 ... 1.
// Launch  1-D, a work-item for each pair, in work-groups of `group`. A launch is one step.
#include "common/real.cl"

kernel void bitonicStep(int count, int run, int distance, global real* keys) {
    const uint pair = get_global_id(0);
    const uint left = 2 * pair - (pair & (distance - 1));
    const uint right = distance == run ? left ^ (2u * run - 1) : left + distance;
    if (right < count) {
        const real a = keys[left];
        const real b = keys[right];
        if (b < a) {
            keys[left] = b;
            keys[right] = a;
        }
    }
}
