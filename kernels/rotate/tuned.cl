// Tiling: a work-group makes a tile of the result, so that the slanted patch of the source which it
// reads stays in the cache. Where a whole patch is opaque, alpha need not be premultiplied, and
// three channels are enough.
//
// Entry   rotatePicture(source, sourceSize, rotated, size, rotation, fill), on RGBA bytes.
//         `rotation` is the source's x and y for the pixel (0, 0), the cosine and the sine, each
//         times 2^32.
// Macros  TAPS: 1 nearest, 2 bilinear, 4 bicubic.
//         CPU_SHAPE (0 or 1); TILE_X by TILE_Y, a tile's pixels.
// Launch  2-D, a work-group per tile. CPU: of one work-item. GPU: of GROUP_X by GROUP_Y.
#if CPU_SHAPE
#include "rotate/tuned_cpu.cl"
#else
#include "rotate/tuned_gpu.cl"
#endif
