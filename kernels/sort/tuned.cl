// Radix sorts that keep their scattered stores in fast memory: a GPU's local memory, or a CPU's
// cache. Each shape's file describes its entry points and launches.
//
// Macros  CPU_SHAPE, FLOAT_KEYS and PTX (0 or 1). For GPUs: ITEMS, a work-group's size; DEPTH, the
//         keys that a work-item holds.
#if CPU_SHAPE
#include "sort/tuned_cpu.cl"
#else
#include "sort/tuned_gpu.cl"
#endif
