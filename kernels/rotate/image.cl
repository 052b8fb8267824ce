// The source is an image object, read through a sampler. A GPU's texture unit caches it in two
// dimensions and blends four pixels in hardware, though with 8-bit fractions and without weighting
// by alpha. It has no cubic.
//
// Entry   rotatePicture(source, sourceSize, turned, size, turn, fill): RGBA bytes; common/turn.cl
// explains `turn`. Macros  TAPS: 1 nearest, 2 bilinear, 4 bicubic. Launch  2-D, an item for each
// pixel, rounded up to work-groups of group-x by group-y.
#include "common/turn.cl"

constant sampler_t nearest =
    CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
constant sampler_t linear =
    CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;

static float4 sampled(read_only image2d_t source, Position position) {
    if (TAPS == 1) {
        return read_imagef(source, nearest, position.corner);
    }
    if (TAPS == 2) {
        // To a sampler, pixel centres lie at halves.
        return read_imagef(source, linear,
                           convert_float2(position.corner) + (position.fraction + 0.5f));
    }
    float4 sum = 0;
    UNROLLED for (int down = 0; down < TAPS; ++down) {
        UNROLLED for (int across = 0; across < TAPS; ++across) {
            sum += WEIGHT(across, position.fraction.x) * WEIGHT(down, position.fraction.y) *
                   read_imagef(source, nearest, position.corner + (int2)(across, down));
        }
    }
    return sum;
}

kernel void rotatePicture(read_only image2d_t source, int2 sourceSize, global uchar4* turned,
                          int2 size, long4 turn, uchar4 fill) {
    const int x = get_global_id(0);
    const int y = get_global_id(1);
    if (x >= size.x || y >= size.y) {
        return;
    }
    const Position position = sourceOf(turn, x, y);
    const int2 centre = TAPS == 1 ? position.corner : nearestTo(position);
    const bool inside =
        centre.x >= 0 && centre.y >= 0 && centre.x < sourceSize.x && centre.y < sourceSize.y;
    turned[y * size.x + x] =
        inside ? convert_uchar4_sat(255 * sampled(source, position) + 0.5f) : fill;
}
