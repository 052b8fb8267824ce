// y = A x on sliced ELLPACK (see spmv/ell), with four cures for what slows a sparse product down.
// - Padding: rows are sorted by length, so that those of a slice are alike.
// - Long rows: they are dealt over all lanes of one or more slices, and sumLong() adds up the
// lanes.
// - Scattered reads of x: the columns are cut into panels whose part of x stays in the cache. A row
// then has a
//   piece in each panel, and sumPanels() adds up the pieces.
// - Traffic: a column is stored as 16 bits, counted from its slice's base, wherever that is enough.
//
// Entry   spmvNarrow and spmvWide, for 16-bit and 32-bit columns; on a GPU also spmvChunks,
// described there.
//         Slice s has the layers starts[s] to starts[s + 1] - 1, and bundle b the slices bundles[b]
//         to bundles[b + 1] - 1. A lane's sum goes to y[target], or to parts[~target] if its target
//         is negative; with inOrder, the lanes are the rows. With withDot, each group leaves its
//         share of x.y. sumLong and sumPanels follow where the matrix needs them.
// Macros  CPU_SHAPE (0 or 1), GROUP, HEIGHT; for a GPU also UNROLL, the entries that an item loads
// at once, and PTX. Launch  1-D, work-groups of GROUP: one for each bundle on a CPU, and any number
// on a GPU.
#include "common/shares.cl"

#define SLICED_ARGUMENTS(Column)                                                        \
    int rows, int slices, int inOrder, int withDot, global const int *restrict bundles, \
        global const int *restrict starts, global const int *restrict bases,            \
        global const int *restrict targets, global const Column *restrict columns,      \
        global const real *restrict values, global const real *restrict x,              \
        global real *restrict y, global real *restrict parts, global real *restrict shares

INLINE void deliver(real sum, int target, global real* y, global real* parts) {
    *(target >= 0 ? y + target : parts + ~target) = sum;
}

#if CPU_SHAPE
#include "spmv/tuned_cpu.cl"
#else
#include "spmv/tuned_gpu.cl"
#endif

kernel void spmvNarrow(SLICED_ARGUMENTS(ushort)) {
    local real room[GROUP];
    real dot = sumSlices(rows, slices, inOrder, withDot, bundles, starts, bases, targets, columns,
                         0, true, values, x, y, parts);
    if (withDot) {
        leaveShares(&dot, 1, shares, room);
    }
}

kernel void spmvWide(SLICED_ARGUMENTS(int)) {
    local real room[GROUP];
    real dot = sumSlices(rows, slices, inOrder, withDot, bundles, starts, bases, targets, 0,
                         columns, false, values, x, y, parts);
    if (withDot) {
        leaveShares(&dot, 1, shares, room);
    }
}

// A work-group for each long piece, whose lanes' sums are parts[starts[piece]] to
// parts[starts[piece + 1] - 1].
kernel void sumLong(global const int* starts, global const int* targets, global real* y,
                    global real* parts) {
    local real room[GROUP];
    const int piece = get_group_id(0);
    const int end = starts[piece + 1];
    real sum = 0;
#pragma unroll 8
    for (int part = starts[piece] + get_local_id(0); part < end; part += get_local_size(0)) {
        sum += parts[part];
    }
    sumOverGroup(&sum, 1, room);
    if (get_local_id(0) == 0) {
        deliver(sum, targets[piece], y, parts);
    }
}

// `parts` starts with a vector for each panel. With no panels, y is complete and only x.y is left
// to do.
kernel void sumPanels(int rows, int panels, int withDot, global const real* restrict parts,
                      global const real* restrict x, global real* restrict y,
                      global real* restrict shares) {
    local real room[GROUP];
    real dot = 0;
#if CPU_SHAPE
    for (int panel = 0; panel < panels; ++panel) {
        FOR_SHARE(row, rows) {
            y[row] = (panel == 0 ? 0 : y[row]) + parts[(long)panel * rows + row];
        }
    }
    if (withDot) {
        FOR_SHARE(row, rows) {
            dot += x[row] * y[row];
        }
    }
#else
    for (uint row = get_global_id(0); row < (uint)rows; row += get_global_size(0)) {
        real sum = panels == 0 ? y[row] : 0;
#pragma unroll 8
        for (int panel = 0; panel < panels; ++panel) {
            sum += parts[panel * rows + row];
        }
        y[row] = sum;
        dot += withDot ? x[row] * sum : 0;
    }
#endif
    if (withDot) {
        leaveShares(&dot, 1, shares, room);
    }
}
