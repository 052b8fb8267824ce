// Private histograms as in histogram/local, in several copies, so that fewer additions meet at a
// counter or in a bank. The pixels come in wide loads.
//
// Entry   histogram(n, pixels, counts): n RGBA pixels. counts[level][channel] starts at zero.
// Macros  CPU_SHAPE (0 or 1). COPIES, the histograms of a work-group. GROUP, its work-items.
// Launch  1-D, a few work-groups for each compute unit: of one work-item on a CPU.
#if CPU_SHAPE
#include "histogram/tuned_cpu.cl"
#else
#include "histogram/tuned_gpu.cl"
#endif
