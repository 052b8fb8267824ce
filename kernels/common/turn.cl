// Where a pixel of a turned picture comes from, and how the pixels there are weighted.
// TAPS is the side of the square that the filter reads: 1 nearest, 2 bilinear, 4 bicubic.
#ifndef COMMON_TURN
#define COMMON_TURN
#include "common/real.cl"

// A position as the filter needs it: the first pixel that it reads, and how far past a pixel's
// centre it lies.
typedef struct {
    int2 corner;
    float2 fraction;
} Position;

// `turn` holds the source's x and y for the pixel (0, 0), the cosine and the sine, each times 2^32.
// A float would be a thousandth of a pixel off in a large picture, and many GPUs have no double.
INLINE Position sourceOf(long4 turn, int x, int y) {
    const long2 exact = turn.xy + (long2)(turn.z * x - turn.w * y, turn.w * x + turn.z * y) +
                        (TAPS == 1 ? 1L << 31 : 0);
    const Position position = {convert_int2(exact >> 32) - (TAPS == 4 ? 1 : 0),
                               convert_float2(convert_int2(exact >> 8 & 0xffffff)) * 0x1p-24f};
    return position;
}

// The weight of tap 0 to TAPS - 1 at the fraction t, a number or a vector: the tent, or the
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

// A tap's colour counts as much as it is opaque. The sum of these is what unweighted() takes.
INLINE float4 weightedByAlpha(uchar4 pixel) {
    const float4 colour = convert_float4(pixel);
    return (float4)(colour.xyz, 1) * colour.w;
}

// A pixel that comes out transparent keeps the colour of the nearest one, so that a turn by 0
// changes nothing.
INLINE uchar4 unweighted(float4 sum, uchar4 nearest) {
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
