// On a CPU a work-group is one work-item, which sums a contiguous chunk of whole cache lines.
#include "common/streaming.cl"
#include "reduce/range_sum.cl"

#define LINE (64 / REAL_BYTES)

kernel void reduce(int count, global const real* x, global real* partialSums, local real* scratch,
                   global uint* finished, global real* sum) {
    const size_t lines = ((size_t)count + LINE - 1) / LINE;
    const size_t last = min(LAST_OF(lines) * LINE, (size_t)count);
    partialSums[get_group_id(0)] = sumOfRange(x, FIRST_OF(lines) * LINE, last);
}
