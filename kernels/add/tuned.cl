// Nothing can be saved here but traffic. A GPU's item moves 16 bytes at once, which keeps enough
// loads in flight to fill the memory's pipeline. A CPU's core stores past its caches, and so moves
// three lines for each one of the sum where plain stores move four.
//
// Entry   add(count, a, b, sum, streaming): with `streaming`, the arrays are too large for the
// cache. Macros  CPU_SHAPE (0 or 1); WIDTH, the reals in a vector. Launch  1-D. On a CPU, a few
// work-groups of one item for each core. On a GPU, an item for each vector.
#include "common/streaming.cl"

kernel void add(int count, global const real* restrict a, global const real* restrict b,
                global real* restrict sum, int streaming) {
#if CPU_SHAPE
    const size_t last = LAST_OF(count);
    size_t i = FIRST_OF(count);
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
