// On a CPU a work-group is one work-item, which scans its chunk eight elements at a time.
#include "common/streaming.cl"
#include "reduce/range_sum.cl"

// Sums start again from 0 after this many elements, so that small terms are not rounded away.
#define RUN 4096

kernel void sumChunks(int count, int chunk, global const real* x, global real* totals) {
    const size_t first = get_group_id(0) * chunk;
    totals[get_group_id(0)] = sumOfRange(x, first, min(first + chunk, (size_t)count));
}

// Each half is scanned by itself first, since shuffles within 16 bytes are the cheapest.
INLINE real8 scanOfLanes(real8 v) {
    const real zero = 0;
    v += (real8)(zero, v.s012, zero, v.s456);
    v += (real8)(zero, zero, v.s01, zero, zero, v.s45);
    return v + (real8)((real4)zero, v.s3333);
}

// An inclusive scan of whole pairs of vectors, on top of `offset`. Returns the elements' sum.
INLINE real scanRun(global const real* x, global real8* sums, size_t pairs, real offset,
                    const bool streaming) {
    real8 carry = 0;
    for (size_t i = 0; i < 2 * pairs; i += 2) {
        PREFETCH(x + 8 * i + AHEAD);
        const real8 low = scanOfLanes(vload8(i, x));
        const real8 high = scanOfLanes(vload8(i + 1, x)) + low.s77777777;
        const real8 before = carry + offset;
        if (streaming) {
            STREAM(before + low, sums + i);
            STREAM(before + high, sums + i + 1);
        } else {
            sums[i] = before + low;
            sums[i + 1] = before + high;
        }
        carry += high.s77777777;
    }
    return carry.s0;
}

kernel void scanChunks(int count, int chunk, int exclusive, global const real* restrict x,
                       global const real* restrict totals, global real* restrict sums,
                       int streaming) {
    const size_t first = get_group_id(0) * chunk;
    const size_t last = min(first + chunk, (size_t)count);
    real sum = 0;
    for (size_t group = 0; group < get_group_id(0); ++group) {
        sum += totals[group];
    }

    // An exclusive scan is the inclusive scan of the elements one place to the left.
    sum += exclusive ? 0 : x[first];
    sums[first] = sum;
    size_t i = first + 1;
    for (; i < min(first + 16, last); ++i) {
        sums[i] = sum += x[i - exclusive];
    }
    while (i + 16 <= last) {
        const size_t pairs = min(last - i, (size_t)RUN) / 16;
        global real8* to = (global real8*)(sums + i);
        sum += streaming ? scanRun(x + i - exclusive, to, pairs, sum, true)
                         : scanRun(x + i - exclusive, to, pairs, sum, false);
        i += 16 * pairs;
    }
    for (; i < last; ++i) {
        sums[i] = sum += x[i - exclusive];
    }
}
