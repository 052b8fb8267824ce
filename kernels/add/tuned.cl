// sum = a + b is memory-bound, so only the traffic can be improved.
// GPU: a work-item moves 16 bytes at once, which keeps enough loads in flight to hide the latency.
// CPU: non-temporal stores do not first read `sum`, so three arrays move instead of four.
//
// Entry   add(count, a, b, sum, streaming): with `streaming`, the arrays exceed the cache.
// Macros  CPU_SHAPE (0 or 1); WIDTH, the reals in a vector.
// Launch  1-D. CPU: a few work-groups of one work-item per core. GPU: a work-item per vector.
#include "common/streaming.cl"

kernel void add(int count, global const real* restrict a, global const real* restrict b,
                global real* restrict sum, int streaming) {
#if CPU_SHAPE
    const size_t last = LAST_OF(count);
    size_t i = FIRST_OF(count);
    // Single elements until `sum` is aligned, then vectors, then the remainder.
    for (; i < last && (size_t)(sum + i) % sizeof(realv) != 0; ++i) {
        sum[i] = a[i] + b[i];
    }
    for (; streaming && i + WIDTH <= last; i += WIDTH) {
        PREFETCH(a + i + AHEAD);
        PREFETCH(b + i + AHEAD);
        STREAM(LOAD(a + i) + LOAD(b + i), (global realv*)(sum + i));
    }
    for (; i + WIDTH <= last; i += WIDTH) {
        STORE(LOAD(a + i) + LOAD(b + i), sum + i);
    }
    for (; i < last; ++i) {
        sum[i] = a[i] + b[i];
    }
#else
    const uint vector = get_global_id(0);
    if (vector < (uint)count / WIDTH) {
        ((global realv*)sum)[vector] =
            ((global const realv*)a)[vector] + ((global const realv*)b)[vector];
    } else {
        for (uint i = vector * WIDTH; i < count; ++i) {
            sum[i] = a[i] + b[i];
        }
    }
#endif
}
