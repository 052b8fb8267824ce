// Several lanes share a row, so that neighbouring items read neighbouring entries. Their sums meet
// in local memory. One number of lanes must do for all rows: short rows leave lanes idle, and a
// long one still lags.
//
// Entry   spmv(rows, starts, columns, values, x, y): row i has the entries starts[i] to starts[i +
// 1] - 1. Macros  LANES, a power of two; GROUP, a multiple of it. Launch  1-D, LANES items a row,
// rounded up to work-groups of GROUP.
#include "common/real.cl"

kernel void spmv(int rows, global const int* starts, global const int* columns,
                 global const real* values, global const real* x, global real* y) {
    local real sums[GROUP];
    const int item = get_local_id(0);
    const int lane = item % LANES;
    const size_t row = get_global_id(0) / LANES;

    real sum = 0;
    if (row < rows) {
        const uint end = starts[row + 1];
        for (uint entry = (uint)starts[row] + lane; entry < end; entry += LANES) {
            sum += values[entry] * x[columns[entry]];
        }
    }
    sums[item] = sum;
    for (int distance = LANES / 2; distance > 0; distance /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lane < distance) {
            sums[item] += sums[item + distance];
        }
    }
    if (lane == 0 && row < rows) {
        y[row] = sums[item];
    }
}
