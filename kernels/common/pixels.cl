// Positions in an image, and the weights that interpolate between its pixels.
//
// Macros  TAPS, the side of the square of pixels that the filter reads: 1 nearest, 2 bilinear,
//         4 bicubic.
#ifndef COMMON_PIXELS
#define COMMON_PIXELS
#include "common/real.cl"

// The first pixel that the filter reads, and how far the position lies past a pixel's centre.
typedef struct {
    int2 corner;
    float2 fraction;
} Position;

// From x and y in fixed point, with 32 bits of fraction. A float would be a thousandth of a pixel
// off in a large image, and many GPUs have no double.
INLINE Position positionOf(long2 fixed) {
    fixed += TAPS == 1 ? 1L << 31 : 0;
    const Position position = {convert_int2(fixed >> 32) - (TAPS == 4 ? 1 : 0),
                               convert_float2(convert_int2(fixed >> 8 & 0xffffff)) * 0x1p-24f};
    return position;
}

// Inverse mapping: where the result's pixel (x, y) lies in the source. `rotation` holds that for
// the pixel (0, 0), then the cosine and the sine, all in fixed point.
INLINE Position sourceOf(long4 rotation, int x, int y) {
    const long2 origin = rotation.xy;
    const long cosine = rotation.z, sine = rotation.w;
    return positionOf(origin + (long2)(cosine * x - sine * y, sine * x + cosine * y));
}

// The weight of tap 0 to TAPS - 1 at the fraction t, which may be a vector: linear, or the
// Catmull-Rom cubic.
#define WEIGHT(tap, t)                                     \
    (TAPS == 2    ? ((tap) == 0 ? 1 - (t) : (t))           \
     : (tap) == 0 ? ((-0.5f * (t) + 1) * (t) - 0.5f) * (t) \
     : (tap) == 1 ? (1.5f * (t) - 2.5f) * (t) * (t) + 1    \
     : (tap) == 2 ? ((-1.5f * (t) + 2) * (t) + 0.5f) * (t) \
                  : (0.5f * (t) - 0.5f) * (t) * (t))

INLINE uchar4 pixelAt(global const uchar4* source, int2 size, int2 at, uchar4 fill) {
    return (uint)at.x < (uint)size.x && (uint)at.y < (uint)size.y ? source[at.y * size.x + at.x]
                                                                  : fill;
}

// Premultiplied alpha: a tap's colour counts as much as it is opaque.
INLINE float4 premultiplied(uchar4 pixel) {
    const float4 colour = convert_float4(pixel);
    return (float4)(colour.xyz, 1) * colour.w;
}

// Back from a sum of premultiplied taps. A pixel that comes out transparent keeps the colour of the
// nearest tap, so that a rotation by 0 changes nothing.
INLINE uchar4 unpremultiplied(float4 sum, uchar4 nearest) {
    const int alpha = min((int)(sum.w + 0.5f), 255);
    if (alpha <= 0) {
        return (uchar4)(nearest.xyz, 0);
    }
    const int4 colour = clamp(convert_int4(sum * (1.0f / alpha) + 0.5f), (int4)0, (int4)255);
    return convert_uchar4((int4)(colour.xyz, alpha));
}

INLINE int2 nearestTo(Position position) {
    return position.corner + TAPS / 4 + convert_int2(position.fraction + 0.5f);
}

#endif
