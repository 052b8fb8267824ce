// C = alpha A B + beta C, by one kernel shaped for CPUs and another for GPUs. NMF and the SVD use
// it too.
//
// Entry   gemm(m, n, k, alpha, a, aOffset, aStride, b, bOffset, bStride, beta, c, cOffset, cStride)
//         A is m x k and B is k x n. A matrix starts at its offset, and its rows lie its stride
//         apart.
// Macros  CPU_SHAPE (0 or 1); TRANSPOSED_A, TRANSPOSED_B: it is stored as its transpose.
//         TILE_M x TILE_N is a work-group's share of C, TILE_K the depth of a step, and
//         ITEM_M x ITEM_N what an item holds in registers. Each shape names its other macros.
#if CPU_SHAPE
#include "gemm/tuned_cpu.cl"
#else
#include "gemm/staging.cl"
#include "gemm/tuned_gpu.cl"
#endif
