// C = alpha A B + beta C, by one kernel for CPUs and another for GPUs. NMF and the SVD use it too.
//
// Entry   gemm(m, n, k, alpha, a, aOffset, aStride, b, bOffset, bStride, beta, c, cOffset, cStride)
//         A is m x k and B is k x n. A matrix starts at its offset, with rows its stride apart.
// Macros  CPU_SHAPE (0 or 1). Each shape names its other macros.
//         TRANSPOSED_A, TRANSPOSED_B   that matrix is stored as its transpose
//         TILE_M x TILE_N              a work-group's tile of C
//         TILE_K                       the length along k of one step
//         ITEM_M x ITEM_N              the block of C that a work-item holds in registers
#if CPU_SHAPE
#include "gemm/tuned_cpu.cl"
#else
#include "gemm/staging.cl"
#include "gemm/tuned_gpu.cl"
#endif
