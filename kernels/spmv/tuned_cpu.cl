// On a CPU a slice is the 8 lanes of a SIMD vector. A work-group is one work-item, with one bundle.

// Eight plain loads are quicker than the gather instruction of most CPUs.
#define GATHER(x, at) \
    (real8)(x[at[0]], x[at[1]], x[at[2]], x[at[3]], x[at[4]], x[at[5]], x[at[6]], x[at[7]])

// Returns its partial sum of x.y, with withDot.
INLINE real sumSlices(int rows, int slices, int inOrder, int withDot, global const int* bundles,
                      global const int* starts, global const int* bases, global const int* targets,
                      global const ushort* narrow, global const int* wide, bool isNarrow,
                      global const real* values, global const real* x, global real* y,
                      global real* partialSums) {
    real8 dots = 0;
    real dot = 0;
    const int lastSlice = bundles[get_group_id(0) + 1];
    for (long slice = bundles[get_group_id(0)]; slice < lastSlice; ++slice) {
        global const real* window = x + bases[slice];
        const long end = (long)starts[slice + 1] * HEIGHT;
        real8 sums = 0;
        for (long entry = (long)starts[slice] * HEIGHT; entry < end; entry += HEIGHT) {
            PREFETCH(values + entry + 256);
            sums += *(global const real8*)(values + entry) *
                    (isNarrow ? GATHER(window, (narrow + entry)) : GATHER(window, (wide + entry)));
        }

        // Rows in order are stored as one vector, and others lane by lane.
        const long first = slice * HEIGHT;
        if (inOrder && first + HEIGHT <= rows) {
            *(global real8*)(y + first) = sums;
            if (withDot) {
                dots += sums * *(global const real8*)(x + first);
            }
            continue;
        }
        const real lanes[HEIGHT] = {sums.s0, sums.s1, sums.s2, sums.s3,
                                    sums.s4, sums.s5, sums.s6, sums.s7};
        UNROLLED for (int lane = 0; lane < HEIGHT; ++lane) {
            const int target = targets[first + lane];
            storeSum(lanes[lane], target, y, partialSums);
            if (withDot && target >= 0) {
                dot += x[target] * lanes[lane];
            }
        }
    }
    const real4 halves = dots.lo + dots.hi;
    return dot + halves.s0 + halves.s1 + halves.s2 + halves.s3;
}
