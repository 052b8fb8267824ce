// y = A x on sliced ELLPACK (SELL; see spmv/ell), with four cures for a slow sparse product.
// - Padding: rows are sorted by length, so that those of a slice are alike.
// - Load imbalance: a long row is spread over all lanes of one or more slices, and sumLong() adds
//   up the lanes' partial sums.
// - Scattered reads of x: by cache blocking, the columns are cut into panels whose range of x stays
//   in the cache. sumPanels() adds up a row's partial sums, one from each panel.
// - Traffic: a column index has 16 bits, counted from its slice's base, wherever that is enough.
//
// Entry   spmvNarrow and spmvWide, for 16-bit and 32-bit column indices, take SLICED_ARGUMENTS:
//           starts    slice s has the layers from starts[s] up to starts[s + 1]
//           bundles   bundle b, a CPU's unit of work, has the slices up to bundles[b + 1]
//           targets   a lane's sum goes to y[target], or if that is negative to
//                     partialSums[~target]; with inOrder, the lanes are simply the rows
//           withDot   each work-group also stores its partial sum of x.y in dotPartials
//         A GPU also has spmvChunks. sumLong and sumPanels follow where the matrix needs them.
// Macros  CPU_SHAPE (0 or 1); GROUP, a work-group's size; HEIGHT, the lanes in a slice.
//         GPU: UNROLL, the entries that a work-item loads at once; PTX (0 or 1).
// Launch  1-D, work-groups of GROUP. CPU: one per bundle. GPU: any number.
#include "common/partial_sums.cl"

#define SLICED_ARGUMENTS(Column)                                                        \
    int rows, int slices, int inOrder, int withDot, global const int *restrict bundles, \
        global const int *restrict starts, global const int *restrict bases,            \
        global const int *restrict targets, global const Column *restrict columns,      \
        global const real *restrict values, global const real *restrict x,              \
        global real *restrict y, global real *restrict partialSums,                     \
        global real *restrict dotPartials

INLINE void storeSum(real sum, int target, global real* y, global real* partialSums) {
    *(target >= 0 ? y + target : partialSums + ~target) = sum;
}

#if CPU_SHAPE
#include "spmv/tuned_cpu.cl"
#else
#include "spmv/tuned_gpu.cl"
#endif

kernel void spmvNarrow(SLICED_ARGUMENTS(ushort)) {
    local real scratch[GROUP];
    real dot = sumSlices(rows, slices, inOrder, withDot, bundles, starts, bases, targets, columns,
                         0, true, values, x, y, partialSums);
    if (withDot) {
        storePartialSums(&dot, 1, dotPartials, scratch);
    }
}

kernel void spmvWide(SLICED_ARGUMENTS(int)) {
    local real scratch[GROUP];
    real dot = sumSlices(rows, slices, inOrder, withDot, bundles, starts, bases, targets, 0,
                         columns, false, values, x, y, partialSums);
    if (withDot) {
        storePartialSums(&dot, 1, dotPartials, scratch);
    }
}

// A work-group per long row, or per panel of one. Its lanes' sums are the partialSums from
// starts[longRow] up to starts[longRow + 1].
kernel void sumLong(global const int* starts, global const int* targets, global real* y,
                    global real* partialSums) {
    local real scratch[GROUP];
    const int longRow = get_group_id(0);
    const int end = starts[longRow + 1];
    real sum = 0;
#pragma unroll 8
    for (int i = starts[longRow] + get_local_id(0); i < end; i += get_local_size(0)) {
        sum += partialSums[i];
    }
    sumOverGroup(&sum, 1, scratch);
    if (get_local_id(0) == 0) {
        storeSum(sum, targets[longRow], y, partialSums);
    }
}

// `partialSums` starts with a vector for each panel, and y is their sum. With no panels, y is
// complete, and only x.y is left to do.
kernel void sumPanels(int rows, int panels, int withDot, global const real* restrict partialSums,
                      global const real* restrict x, global real* restrict y,
                      global real* restrict dotPartials) {
    local real scratch[GROUP];
    real dot = 0;
#if CPU_SHAPE
    for (int panel = 0; panel < panels; ++panel) {
        FOR_OWN_INDICES(row, rows) {
            y[row] = (panel == 0 ? 0 : y[row]) + partialSums[(long)panel * rows + row];
        }
    }
    if (withDot) {
        FOR_OWN_INDICES(row, rows) {
            dot += x[row] * y[row];
        }
    }
#else
    for (uint row = get_global_id(0); row < (uint)rows; row += get_global_size(0)) {
        real sum = panels == 0 ? y[row] : 0;
#pragma unroll 8
        for (int panel = 0; panel < panels; ++panel) {
            sum += partialSums[panel * rows + row];
        }
        y[row] = sum;
        dot += withDot ? x[row] * sum : 0;
    }
#endif
    if (withDot) {
        storePartialSums(&dot, 1, dotPartials, scratch);
    }
}
