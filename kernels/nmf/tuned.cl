// The products go to the tuned gemm kernel, and the updates are here. Each shape states its entry and launch.
//
// Macros  CPU_SHAPE (0 or 1); FUSED (0 or 1), for a GPU and a rank of up to some hundreds.
#if CPU_SHAPE
#include "nmf/tuned_cpu.cl"
#elif FUSED
#include "nmf/tuned_gpu.cl"
#else
#include "nmf/update.cl"
#endif
