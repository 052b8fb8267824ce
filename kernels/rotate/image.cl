// The source is an image object, read through a sampler. A GPU's texture unit caches it in two
// dimensions, and interpolates between four pixels in hardware.
//
// Flaw    The hardware has 8-bit weights, no premultiplied alpha and no cubic, and a CPU only
//         emulates it. rotate/tuned gets its locality by tiling instead.
// Entry   rotatePicture(source, sourceSize, rotated, size, rotation, fill), on RGBA bytes.
//         `rotation` is the source's x and y for the pixel (0, 0), the cosine and the sine, each
//         times 2^32.
// Macros  TAPS: 1 nearest, 2 bilinear, 4 bicubic.
// Launch  2-D, a work-item per pixel, rounded up to work-groups of group-x by group-y.
#include "common/pixels.cl"

#define ADDRESSING (CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE)
constant sampler_t NEAREST = ADDRESSING | CLK_FILTER_NEAREST;
constant sampler_t LINEAR = ADDRESSING | CLK_FILTER_LINEAR;

static float4 sampled(read_only image2d_t source, Position position) {
    if (TAPS == 1) {
        return read_imagef(source, NEAREST, position.corner);
    }
    if (TAPS == 2) {
        // To a sampler, pixel centres lie at halves.
        const float2 at = convert_float2(position.corner) + (position.fraction + 0.5f);
        return read_imagef(source, LINEAR, at);
    }
    float4 sum = 0;
    UNROLLED for (int down = 0; down < TAPS; ++down) {
        UNROLLED for (int across = 0; across < TAPS; ++across) {
            sum += WEIGHT(across, position.fraction.x) * WEIGHT(down, position.fraction.y) *
                   read_imagef(source, NEAREST, position.corner + (int2)(across, down));
        }
    }
    return sum;
}

kernel void rotatePicture(read_only image2d_t source, int2 sourceSize, global uchar4* rotated,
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

    const int2 centre = TAPS == 1 ? position.corner : nearestTo(position);
    const bool inside =
        centre.x >= 0 && centre.y >= 0 && centre.x < sourceSize.x && centre.y < sourceSize.y;
    rotated[y * size.x + x] =
        inside ? convert_uchar4_sat(255 * sampled(source, position) + 0.5f) : fill;
}
