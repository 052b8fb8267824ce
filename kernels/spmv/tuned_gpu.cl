// On a GPU an item takes a lane of a slice.

// The matrix is read once, and should not push x out of the caches. OpenCL C has no word for that, and PTX has.
#if PTX
#if PTX == 1
#define ONCE "ld.global.cs"
#else
#define ONCE "ld.global.nc.L1::no_allocate"
#endif
INLINE real valueAt(global const real* address) {
    real value;
#if REAL_BYTES == 8
    __asm__(ONCE ".f64 %0, [%1];" : "=d"(value) : "l"(address));
#else
    __asm__(ONCE ".f32 %0, [%1];" : "=f"(value) : "l"(address));
#endif
    return value;
}

INLINE uint columnAt(global const ushort* narrow, global const int* wide, bool isNarrow, size_t entry) {
    uint column;
    if (isNarrow) {
        __asm__(ONCE ".u16 %0, [%1];" : "=r"(column) : "l"(narrow + entry));
    } else {
        __asm__(ONCE ".u32 %0, [%1];" : "=r"(column) : "l"(wide + entry));
    }
    return column;
}
#else
#define valueAt(address) (*(address))
#define columnAt(narrow, wide, isNarrow, entry) ((isNarrow) ? (narrow)[entry] : (wide)[entry])
#endif

// A lane's sum, with x from `window` or from `staged`. Its loads are issued UNROLL at a time, before any is used.
INLINE real sumLane(uint lane, global const int* starts, global const ushort* narrow, global const int* wide,
                    bool isNarrow, global const real* values, global const real* window, local const real* staged,
                    bool isStaged) {
    const int first = starts[lane / HEIGHT];
    size_t entry = (size_t)first * HEIGHT + lane % HEIGHT;
    real sum = 0;
#pragma unroll 1
    for (int left = starts[lane / HEIGHT + 1] - first; left > 0; left -= UNROLL, entry += UNROLL * HEIGHT) {
        uint column[UNROLL];
        real value[UNROLL];
        UNROLLED for (int layer = 0; layer < UNROLL; ++layer) {
            column[layer] = 0;
            value[layer] = 0;
            if (layer < left) {
                column[layer] = columnAt(narrow, wide, isNarrow, entry + layer * HEIGHT);
                value[layer] = valueAt(values + entry + layer * HEIGHT);
            }
        }
        UNROLLED for (int layer = 0; layer < UNROLL; ++layer) {
            sum += value[layer] * (isStaged ? staged[column[layer]] : window[column[layer]]);
        }
    }
    return sum;
}

// Returns its share of x.y, if that is asked for.
INLINE real sumSlices(int rows, int slices, int inOrder, int withDot, global const int* bundles,
                      global const int* starts, global const int* bases, global const int* targets,
                      global const ushort* narrow, global const int* wide, bool isNarrow, global const real* values,
                      global const real* x, global real* y, global real* parts) {
    real dot = 0;
    const uint lanes = inOrder ? rows : slices * HEIGHT;
    for (uint lane = get_global_id(0); lane < lanes; lane += get_global_size(0)) {
        const int target = inOrder ? lane : targets[lane];
        global const real* window = isNarrow ? x + bases[lane / HEIGHT] : x;
        const real sum = sumLane(lane, starts, narrow, wide, isNarrow, values, window, 0, false);
        deliver(sum, target, y, parts);
        if (withDot && target >= 0) {
            dot += x[target] * sum;
        }
    }
    return dot;
}

// A bundle lies within one panel of `width` columns, whose part of x the group first copies to local memory.
kernel void spmvStaged(SLICED_ARGUMENTS(ushort), int columnCount, int width, local real* staged) {
    const int firstSlice = bundles[get_group_id(0)];
    const int base = bases[firstSlice];
    const int count = min(width, columnCount - base);
#pragma unroll 4
    for (int column = get_local_id(0); column < count; column += GROUP) {
        staged[column] = x[base + column];
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    const uint end = bundles[get_group_id(0) + 1] * HEIGHT;
    for (uint lane = firstSlice * HEIGHT + get_local_id(0); lane < end; lane += GROUP) {
        const int target = targets[lane];
        parts[~target] = sumLane(lane, starts, columns, 0, true, values, 0, staged, true);
    }
}
