// On a GPU a work-item has LOADS loads of four pixels under way at once. A counter's copies lie
// side by side, in different banks, and neighbouring work-items use different copies.
#include "common/real.cl"

#define LOADS 2

// `copy` points at this work-item's copy of the first counter.
INLINE void countPixel(uint pixel, local uint* copy) {
    UNROLLED for (int channel = 0; channel < 3; ++channel) {
        atomic_inc(copy + (256 * channel + (pixel >> 8 * channel & 0xff)) * COPIES);
    }
}

INLINE void countFour(uint4 four, local uint* copy) {
    countPixel(four.x, copy);
    countPixel(four.y, copy);
    countPixel(four.z, copy);
    countPixel(four.w, copy);
}

kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void histogram(
    int n, global const uchar4* restrict pixels, global uint* restrict counts) {
    local uint copies[3 * 256 * COPIES];
    const uint id = get_local_id(0);
    for (uint i = id; i < 3 * 256 * COPIES; i += GROUP) {
        copies[i] = 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    local uint* copy = copies + id % COPIES;
    global const uint4* fours = (global const uint4*)pixels;
    const uint fourCount = n / 4;
    const uint stride = get_global_size(0);
    uint next = get_global_id(0);
    for (; next + (LOADS - 1) * stride < fourCount; next += LOADS * stride) {
        uint4 loaded[LOADS];
        UNROLLED for (int i = 0; i < LOADS; ++i) {
            loaded[i] = fours[next + i * stride];
        }
        UNROLLED for (int i = 0; i < LOADS; ++i) {
            countFour(loaded[i], copy);
        }
    }
    for (; next < fourCount; next += stride) {
        countFour(fours[next], copy);
    }
    for (uint i = 4 * fourCount + get_global_id(0); i < n; i += stride) {
        countPixel(as_uint(pixels[i]), copy);
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint bin = id; bin < 256 * 3; bin += GROUP) {
        uint count = 0;
        UNROLLED for (int i = 0; i < COPIES; ++i) {
            count += copies[(256 * (bin % 3) + bin / 3) * COPIES + (i + id) % COPIES];
        }
        if (count != 0) {
            atomic_add(&counts[bin], count);
        }
    }
}
