// A work-group makes a tile of the turned picture, so that the slanted patch which it reads stays
// in cache. Where all of a patch is opaque, alpha needs no weighting, and three channels are
// enough.
//
// Entry   rotatePicture(source, sourceSize, turned, size, turn, fill): RGBA bytes; common/turn.cl
// explains `turn`. Macros  TAPS: 1 nearest, 2 bilinear, 4 bicubic. CPU_SHAPE (0 or 1). TILE_X by
// TILE_Y, a tile's pixels. Launch  2-D, a work-group for each tile: one item on a CPU, and GROUP_X
// by GROUP_Y on a GPU.
#if CPU_SHAPE
#include "rotate/tuned_cpu.cl"
#else
#include "rotate/tuned_gpu.cl"
#endif
