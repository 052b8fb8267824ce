// On a CPU one work-item counts a long stretch of pixels, and needs no atomics until it merges.
// An addition must wait for the last one to the same counter, so the pixels take the copies in
// turn: in an area of one colour, COPIES additions are then under way at once.
#include "common/streaming.cl"

// The pixels in a cache line.
#define LINE 16
// A little over 256, since addresses that are 4 KiB apart look alike to the store buffer.
#define PITCH 264

kernel void histogram(int n, global const uchar4* pixels, global uint* counts) {
    uint copies[COPIES][3][PITCH] = {{{0}}};
    global const uint* next = (global const uint*)pixels + FIRST_OF(n);
    global const uint* end = (global const uint*)pixels + LAST_OF(n);

    for (; end - next >= LINE; next += LINE) {
        PREFETCH(next + AHEAD);
        UNROLLED for (int i = 0; i < LINE; ++i) {
            const uint pixel = next[i];
            ++copies[i % COPIES][0][pixel & 0xff];
            ++copies[i % COPIES][1][pixel >> 8 & 0xff];
            ++copies[i % COPIES][2][pixel >> 16 & 0xff];
        }
    }
    for (; next < end; ++next) {
        UNROLLED for (int channel = 0; channel < 3; ++channel) {
            ++copies[0][channel][*next >> 8 * channel & 0xff];
        }
    }

    for (int bin = 0; bin < 256 * 3; ++bin) {
        uint count = 0;
        UNROLLED for (int copy = 0; copy < COPIES; ++copy) {
            count += copies[copy][bin % 3][bin / 3];
        }
        if (count != 0) {
            atomic_add(&counts[bin], count);
        }
    }
}
