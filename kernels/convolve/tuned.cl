// Register blocking: a work-item makes many pixels at once, so that a value which it has loaded
// serves several sums. A separable mask takes two passes within the tile. The mask's size is an
// argument, not a macro, so one program serves every mask.
//
// Entry   convolveGeneral(size, top, source, filtered, maskSize, mask): as in convolve/naive.
//         convolveSeparable(size, top, source, filtered, maskSize, across, down): as in
//         convolve/separable. For a CPU both also take (tileHeight, scratch).
// Macros  CPU_SHAPE (0 or 1), and those that the shape's own file names.
// Launch  2-D, a work-group for each tile: one work-item on a CPU, and GROUP by 1 on a GPU.
#if CPU_SHAPE
#include "convolve/tuned_cpu.cl"
#else
#include "convolve/tuned_gpu.cl"
#endif
