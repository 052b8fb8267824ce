// Vector CSR: LANES consecutive work-items read one row, so their loads are coalesced. A tree
// reduction in local memory adds their partial sums.
//
// Flaw    Short rows leave lanes idle, and every row pays for the tree. spmv/ell is coalesced with
//         a work-item per row.
// Entry   spmv(rows, starts, columns, values, x, y): row i has the entries from starts[i] up to
//         starts[i + 1].
// Macros  LANES, a power of two; GROUP, a multiple of it.
// Launch  1-D, LANES work-items per row, rounded up to work-groups of GROUP.
#include "common/real.cl"

kernel void spmv(int rows, global const int* starts, global const int* columns,
                 global const real* values, global const real* x, global real* y) {
    local real partialSums[GROUP];
    const int id = get_local_id(0);
    const int lane = id % LANES;
    const size_t row = get_global_id(0) / LANES;

    real sum = 0;
    if (row < rows) {
        const uint end = starts[row + 1];
        for (uint entry = (uint)starts[row] + lane; entry < end; entry += LANES) {
            sum += values[entry] * x[columns[entry]];
        }
    }
    partialSums[id] = sum;
    for (int distance = LANES / 2; distance > 0; distance /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lane < distance) {
            partialSums[id] += partialSums[id + distance];
        }
    }
    if (lane == 0 && row < rows) {
        y[row] = partialSums[id];
    }
}
