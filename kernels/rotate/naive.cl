// One work-item makes one pixel of the result, by inverse mapping: it rotates its own position back
// into the source, and interpolates there. Mapping the source's pixels forwards would leave holes.
//
// Flaw    Strided loads along a slant, and a bounds check and conversion for every tap.
//         rotate/image leaves those to the texture unit.
// Entry   rotatePicture(source, sourceSize, rotated, size, rotation, fill), on RGBA bytes.
//         `rotation` is the source's x and y for the pixel (0, 0), the cosine and the sine, each
//         times 2^32.
// Macros  TAPS: 1 nearest, 2 bilinear, 4 bicubic.
// Launch  2-D, a work-item per pixel, rounded up to work-groups of group-x by group-y.
#include "rotate/filter.cl"

kernel void rotatePicture(global const uchar4* source, int2 sourceSize, global uchar4* rotated,
                          int2 size, long4 rotation, uchar4 fill) {
    const int x = get_global_id(0);
    const int y = get_global_id(1);
    if (x >= size.x || y >= size.y) {
        return;
    }
    const long cosine = rotation.z, sine = rotation.w;
    const long sourceX = rotation.x + (cosine * x - sine * y);
    const long sourceY = rotation.y + (sine * x + cosine * y);
    const Position position = positionOf((long2)(sourceX, sourceY));
    rotated[y * size.x + x] = filtered(source, sourceSize, position, fill);
}
