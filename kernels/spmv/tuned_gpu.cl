// On a GPU an item takes a lane of a slice. Loads are issued UNROLL at a time, before any of them
// is used.
#include "common/once.cl"

// Returns its share of x.y, if that is asked for.
INLINE real sumSlices(int rows, int slices, int inOrder, int withDot, global const int* bundles,
                      global const int* starts, global const int* bases, global const int* targets,
                      global const ushort* narrow, global const int* wide, bool isNarrow,
                      global const real* values, global const real* x, global real* y,
                      global real* parts) {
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
        deliver(sum, target, y, parts);
        if (withDot && target >= 0) {
            dot += x[target] * sum;
        }
    }
    return dot;
}

#if PTX
// Saves the launch of sumLong. Each work-group that has left a part of a long row takes a ticket,
// and the last one adds the parts up. It needs a fence between work-groups, which OpenCL 1.2 lacks.
INLINE void sumIfLast(global const int* partStarts, global int* tickets,
                      volatile global const real* parts, global real* y, local int* isLast,
                      local real* room) {
    if (get_local_id(0) == 0) {
        __asm__ volatile("membar.gl;" : : : "memory");
        *isLast = atomic_inc(tickets) + 1 == partStarts[1] - partStarts[0];
        __asm__ volatile("membar.gl;" : : : "memory");
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    if (*isLast) {
        real sum = 0;
        for (int part = partStarts[0] + get_local_id(0); part < partStarts[1]; part += GROUP) {
            sum += parts[part];
        }
        sumOverGroup(&sum, 1, room);
        if (get_local_id(0) == 0) {
            *y = sum;
            *tickets = 0;
        }
    }
}
#endif

// For rows that are too few or too unlike for slices. The compressed rows are cut into chunks of at
// most GROUP * UNROLL entries. A work-group multiplies a chunk's entries into local memory,
// whatever their rows, and then each item adds up a row. `table` has each chunk's first row, first
// entry, part and long piece. A chunk whose part is not negative lies within one long row, and its
// sum goes to parts[part].
kernel void spmvChunks(int chunks, int withDot, global const int4* restrict table,
                       global const int* restrict starts, global const int* restrict columns,
                       global const real* restrict values, global const real* restrict x,
                       global real* restrict y, global real* parts, global real* restrict shares,
                       global const int* restrict longStarts, global int* tickets) {
    local real products[GROUP * UNROLL];
#if PTX
    local int isLast;
#endif
    const int item = get_local_id(0);
    real dot = 0;
    for (int index = get_group_id(0); index < chunks; index += get_num_groups(0)) {
        const int4 chunk = table[index];
        const int4 next = table[index + 1];
        const int count = next.y - chunk.y;
        const bool isPart = chunk.z >= 0;
        uint column[UNROLL];
        real value[UNROLL];
        UNROLLED for (int turn = 0; turn < UNROLL; ++turn) {
            const int at = turn * GROUP + item;
            column[turn] = 0;
            value[turn] = 0;
            if (at < count) {
                column[turn] = intOnce(columns + chunk.y + at);
                value[turn] = realOnce(values + chunk.y + at);
            }
        }
        UNROLLED for (int turn = 0; turn < UNROLL; ++turn) {
            value[turn] *= x[column[turn]];
        }
        // Within a long row, an item can add up its own products first.
        UNROLLED for (int turn = 1; turn < UNROLL; ++turn) {
            products[turn * GROUP + item] = value[turn];
            value[0] += isPart ? value[turn] : 0;
        }
        products[item] = value[0];
        barrier(CLK_LOCAL_MEM_FENCE);

        const int rows = isPart ? 1 : next.x - chunk.x;
        for (int own = item; own < rows; own += GROUP) {
            const int row = chunk.x + own;
            const int end = isPart ? GROUP : starts[row + 1] - chunk.y;
            real sum = 0;
#pragma unroll 4
            for (int at = isPart ? 0 : starts[row] - chunk.y; at < end; ++at) {
                sum += products[at];
            }
            storeOnce(sum, isPart ? parts + chunk.z : y + row);
            dot += withDot ? x[row] * sum : 0;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
#if PTX
        if (isPart) {
            sumIfLast(longStarts + chunk.w, tickets + chunk.w, parts, y + chunk.x, &isLast,
                      products);
        }
#endif
    }
    if (withDot) {
        leaveShares(&dot, 1, shares, products);
    }
}
