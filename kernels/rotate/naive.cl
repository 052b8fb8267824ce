// The textbook kernel: one work-item makes one pixel of the turned picture. It turns its own
// position backwards to find where it came from, since turning the source's pixels forwards would
// leave holes.
//
// Entry   rotatePicture(source, sourceSize, turned, size, turn, fill): RGBA bytes; common/turn.cl
// explains `turn`. Macros  TAPS: 1 nearest, 2 bilinear, 4 bicubic. Launch  2-D, an item for each
// pixel, rounded up to work-groups of group-x by group-y.
#include "rotate/filter.cl"

kernel void rotatePicture(global const uchar4* source, int2 sourceSize, global uchar4* turned,
                          int2 size, long4 turn, uchar4 fill) {
    const int x = get_global_id(0);
    const int y = get_global_id(1);
    if (x < size.x && y < size.y) {
        turned[y * size.x + x] = filtered(source, sourceSize, sourceOf(turn, x, y), fill);
    }
}
