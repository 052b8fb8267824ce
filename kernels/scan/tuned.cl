// The scan is done in registers, and each sum is written once. A work-group needs the sum of all
// elements before its own, and there are two ways to get it.
//
// Reduce, then scan. Any device can do this. The input is read twice.
// Entry   sumChunks(count, chunk, x, totals): the sum of each `chunk` elements. Then
//         scanChunks(count, chunk, exclusive, x, totals, sums, streaming); with `streaming` the
//         vectors are too large for the cache.
// Launch  1-D, a work-group for each chunk. The last chunk is not summed.
//
// Decoupled look-back, with PTX. The input is read once, but work-groups wait for one another.
// Entry   scanTiles(count, exclusive, x, sums, states, nextTile, epoch): see look_back.cl.
// Launch  1-D, a work-group for each tile of ITEMS x DEPTH vectors.
//
// Macros  CPU_SHAPE and PTX (0 or 1); WIDTH, the reals in a vector; ITEMS, a work-group's size,
//         which is 1 on a CPU; with PTX, DEPTH, the vectors that a work-item holds, and PARKED,
//         those of them that lie in local memory.
#if CPU_SHAPE
#include "scan/tuned_cpu.cl"
#elif PTX
#include "scan/look_back.cl"
#else
#include "scan/tuned_gpu.cl"
#endif
