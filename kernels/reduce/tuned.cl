// Each work-item adds many elements in vector registers before anything is shared, so the loads set
// the pace. No plain sum gets more than a few hundred terms, which keeps f32 accurate.
//
// Entry   reduce(count, x, partialSums, scratch, finished, sum): a sum for each work-group.
//         `scratch` holds a real for each work-item. With PTX, the last work-group to finish adds
//         the partial sums into `sum`; `finished` counts the groups, and is 0 before and after.
// Macros  CPU_SHAPE and PTX (0 or 1); WIDTH, the reals in a vector.
// Launch  1-D. On a CPU, a few work-groups of one work-item for each core. On a GPU, a work-item
//         for every `depth` vectors. Without PTX, a second launch adds the partial sums.
#if CPU_SHAPE
#include "reduce/tuned_cpu.cl"
#else
#include "reduce/tuned_gpu.cl"
#endif
