// On a GPU a work-item takes a lane of a slice. It issues UNROLL loads before it uses any, which
// hides their latency. The matrix is read with streaming loads, so that x stays in the cache.
#include "common/once.cl"

// Returns its partial sum of x.y, with withDot.
INLINE real sumSlices(int rows, int slices, int inOrder, int withDot, global const int* bundles,
                      global const int* starts, global const int* bases, global const int* targets,
                      global const ushort* narrow, global const int* wide, bool isNarrow,
                      global const real* values, global const real* x, global real* y,
                      global real* partialSums) {
    real dot = 0;
    const uint lanes = inOrder ? rows : slices * HEIGHT;
    for (uint lane = get_global_id(0); lane < lanes; lane += get_global_size(0)) {
        const int target = inOrder ? lane : intOnce(targets + lane);
        const int slice = lane / HEIGHT;
        global const real* window = isNarrow ? x + bases[slice] : x;
        size_t entry = (size_t)starts[slice] * HEIGHT + lane % HEIGHT;
        real sum = 0;
#pragma unroll 1
        for (int left = starts[slice + 1] - starts[slice]; left > 0;
             left -= UNROLL, entry += UNROLL * HEIGHT) {
            uint column[UNROLL];
            real value[UNROLL];
            UNROLLED for (int layer = 0; layer < UNROLL; ++layer) {
                const size_t at = entry + layer * HEIGHT;
                column[layer] = 0;
                value[layer] = 0;
                if (layer < left) {
                    column[layer] = isNarrow ? ushortOnce(narrow + at) : intOnce(wide + at);
                    value[layer] = realOnce(values + at);
                }
            }
            UNROLLED for (int layer = 0; layer < UNROLL; ++layer) {
                sum += value[layer] * window[column[layer]];
            }
        }
        storeSum(sum, target, y, partialSums);
        if (withDot && target >= 0) {
            dot += x[target] * sum;
        }
    }
    return dot;
}

#if PTX
// Saves the launch of sumLong. Each work-group that has stored a partial sum of a long row counts
// itself in `arrivals`, and the last to arrive adds them up. That needs a memory fence between
// work-groups, which OpenCL 1.2 lacks.
INLINE void sumIfLast(global const int* starts, global int* arrivals,
                      volatile global const real* partialSums, global real* y, local int* isLast,
                      local real* scratch) {
    if (get_local_id(0) == 0) {
        __asm__ volatile("membar.gl;" : : : "memory");
        *isLast = atomic_inc(arrivals) + 1 == starts[1] - starts[0];
        __asm__ volatile("membar.gl;" : : : "memory");
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    if (*isLast) {
        real sum = 0;
        for (int i = starts[0] + get_local_id(0); i < starts[1]; i += GROUP) {
            sum += partialSums[i];
        }
        sumOverGroup(&sum, 1, scratch);
        if (get_local_id(0) == 0) {
            *y = sum;
            *arrivals = 0;
        }
    }
}
#endif

// CSR-stream, for rows that are too few or too uneven for slices. The entries are cut into chunks
// of at most GROUP * UNROLL, and a work-group takes a chunk at a time. `table` has for each:
//     x   its first row          z   negative; or, within one long row, its place in partialSums
//     y   its first entry        w   that long row's number
kernel void spmvChunks(int chunks, int withDot, global const int4* restrict table,
                       global const int* restrict starts, global const int* restrict columns,
                       global const real* restrict values, global const real* restrict x,
                       global real* restrict y, global real* partialSums,
                       global real* restrict dotPartials, global const int* restrict longStarts,
                       global int* arrivals) {
    local real products[GROUP * UNROLL];
#if PTX
    local int isLast;
#endif
    const int id = get_local_id(0);
    real dot = 0;
    for (int index = get_group_id(0); index < chunks; index += get_num_groups(0)) {
        const int4 chunk = table[index];
        const int4 next = table[index + 1];
        const int count = next.y - chunk.y;
        const bool inLongRow = chunk.z >= 0;

        // 1. The entries times x, whatever their rows, into local memory. The loads are coalesced.
        uint column[UNROLL];
        real value[UNROLL];
        UNROLLED for (int u = 0; u < UNROLL; ++u) {
            const int at = u * GROUP + id;
            column[u] = 0;
            value[u] = 0;
            if (at < count) {
                column[u] = intOnce(columns + chunk.y + at);
                value[u] = realOnce(values + chunk.y + at);
            }
        }
        UNROLLED for (int u = 0; u < UNROLL; ++u) {
            value[u] *= x[column[u]];
        }
        // Within a long row, a work-item can add up its own products first.
        UNROLLED for (int u = 1; u < UNROLL; ++u) {
            products[u * GROUP + id] = value[u];
            value[0] += inLongRow ? value[u] : 0;
        }
        products[id] = value[0];
        barrier(CLK_LOCAL_MEM_FENCE);

        // 2. A work-item adds up each row's products.
        const int rows = inLongRow ? 1 : next.x - chunk.x;
        for (int own = id; own < rows; own += GROUP) {
            const int row = chunk.x + own;
            const int end = inLongRow ? GROUP : starts[row + 1] - chunk.y;
            real sum = 0;
#pragma unroll 4
            for (int at = inLongRow ? 0 : starts[row] - chunk.y; at < end; ++at) {
                sum += products[at];
            }
            storeOnce(sum, inLongRow ? partialSums + chunk.z : y + row);
            dot += withDot ? x[row] * sum : 0;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
#if PTX
        if (inLongRow) {
            sumIfLast(longStarts + chunk.w, arrivals + chunk.w, partialSums, y + chunk.x, &isLast,
                      products);
        }
#endif
    }
    if (withDot) {
        storePartialSums(&dot, 1, dotPartials, products);
    }
}
