// On a CPU the SIMD lanes make a run of 16 pixels of a row at once, one channel at a time.
// A run that touches the source's edge or a translucent pixel is left to the general filter.
#include "rotate/filter.cl"

#define RUN 16
// Added to positions within a run, so that truncating them rounds down.
#define BIAS 32
// The prefetch distance, in rows of the result.
#define AHEAD 8

// Tap 0 to TAPS - 1 of each lane, from one row of the source. A lane's taps are adjacent, so they
// come in one load, and shuffles then sort them into a vector per tap.
INLINE void gather(global const uint* row, const uint* at, uint16* taps) {
#if TAPS == 1
#define FOUR(i) row[at[i]], row[at[i + 1]], row[at[i + 2]], row[at[i + 3]]
    taps[0] = (uint16)(FOUR(0), FOUR(4), FOUR(8), FOUR(12));
#elif TAPS == 2
#define PAIR(i) as_ulong(vload2(0, row + at[i]))
#define FOUR(i) PAIR(i), PAIR(i + 1), PAIR(i + 2), PAIR(i + 3)
#define EIGHT(i) as_uint16((ulong8)(FOUR(i), FOUR(i + 4)))
    const uint16 first = EIGHT(0), second = EIGHT(8);
    taps[0] = (uint16)(first.even, second.even);
    taps[1] = (uint16)(first.odd, second.odd);
#else
#define QUAD(i) vload4(0, row + at[i])
#define FOUR(i) (uint16)(QUAD(i), QUAD(i + 1), QUAD(i + 2), QUAD(i + 3))
    const uint16 a = FOUR(0), b = FOUR(4), c = FOUR(8), d = FOUR(12);
    taps[0] = (uint16)(a.s048c, b.s048c, c.s048c, d.s048c);
    taps[1] = (uint16)(a.s159d, b.s159d, c.s159d, d.s159d);
    taps[2] = (uint16)(a.s26ae, b.s26ae, c.s26ae, d.s26ae);
    taps[3] = (uint16)(a.s37bf, b.s37bf, c.s37bf, d.s37bf);
#endif
}

INLINE bool isOpaque(uint16 pixels) {
    const ulong8 pairs = as_ulong8(pixels);
    const ulong4 four = pairs.lo & pairs.hi;
    const ulong2 two = four.lo & four.hi;
    return (~(two.x & two.y) & 0xff000000ff000000) == 0;
}

// A channel is left where it is in the pixel, as a float that is 1, 2^8 or 2^16 times too large.
#define CHANNEL(pixels, c) convert_float16(as_int16((pixels) & (0xffu << 8 * (c))))

// Makes a run whose taps are all inside the source. If one of them is translucent, it returns
// false, and the run must be made again.
INLINE bool rotateRun(global const uint* source, int width, Position first, float2 step,
                      global uint* to) {
    // 1. Each lane's position, and the index of its first tap.
    const float16 lanes = (float16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    const float16 x = first.fraction.x + BIAS + lanes * step.x;
    const float16 y = first.fraction.y + BIAS + lanes * step.y;
    const int16 column = convert_int16(x);
    const int16 row = convert_int16(y);
    uint at[RUN];
    const int16 offsets = row * width + column;
    const int origin = (first.corner.y - BIAS) * width + first.corner.x - BIAS;
    vstore16(as_uint16(offsets + origin), 0, at);

    // 2. The weighted sum of the taps, for red, green and blue.
    uint16 taps[TAPS];
    if (TAPS == 1) {
        gather(source, at, taps);
        vstore16(taps[0], 0, to);
        return true;
    }
    const float16 across = x - convert_float16(column);
    const float16 down = y - convert_float16(row);
    float16 sum[3] = {0, 0, 0};
    uint16 allTaps = ~0u;
    UNROLLED for (int j = 0; j < TAPS; ++j) {
        gather(source + j * width, at, taps);
        UNROLLED for (int i = 0; i < TAPS; ++i) {
            const float16 weight = WEIGHT(i, across) * WEIGHT(j, down);
            allTaps &= taps[i];
            UNROLLED for (int c = 0; c < 3; ++c) {
                sum[c] += weight * CHANNEL(taps[i], c);
            }
        }
    }

    // 3. Round, clamp the cubic's overshoot, and pack the channels.
    uint16 pixels = 0xff000000;
    UNROLLED for (int c = 0; c < 3; ++c) {
        const int16 level = convert_int16(sum[c] + (1 << 8 * c) * 0.5f);
        pixels |= as_uint16(TAPS == 2 ? level : clamp(level, (int16)0, (int16)(0xff << 8 * c))) &
                  (0xffu << 8 * c);
    }
    vstore16(pixels, 0, to);
    return isOpaque(allTaps);
}

kernel void rotatePicture(global const uchar4* source, int2 sourceSize, global uchar4* rotated,
                          int2 size, long4 rotation, uchar4 fill) {
    const int left = get_group_id(0) * TILE_X;
    const int top = get_group_id(1) * TILE_Y;
    const int right = min(left + TILE_X, size.x);
    const float2 step = convert_float2(rotation.zw) * 0x1p-32f;
    // How far a run's taps reach before and after its first one, plus a pixel for rounding.
    const int2 span = convert_int2((RUN - 1) * step);
    const int2 before = min(span, (int2)0) - 2;
    const int2 after = max(span, (int2)0) + TAPS + 1;
    const int2 lead = convert_int2(AHEAD * (float2)(-step.y, step.x)) + TAPS / 2;

    for (int y = top; y < min(top + TILE_Y, size.y); ++y) {
        for (int x = left; x < right; x += RUN) {
            const Position first = sourceOf(rotation, x, y);
            const int2 low = first.corner + before;
            const int2 high = first.corner + after;
            global uchar4* to = rotated + y * size.x + x;
            // The hardware's prefetcher cannot follow a slant.
            const long ahead =
                (long)(first.corner.y + lead.y) * sourceSize.x + first.corner.x + lead.x;
            PREFETCH(source + ahead);
            PREFETCH(source + ahead + (span.y / 2 * sourceSize.x + span.x / 2));
            PREFETCH(to + AHEAD * size.x);
            // A whole run inside the source, or one outside it, takes a fast path.
            if (x + RUN <= right) {
                if (low.x >= 0 && low.y >= 0 && high.x < sourceSize.x && high.y < sourceSize.y &&
                    rotateRun((global const uint*)source, sourceSize.x, first, step,
                              (global uint*)to)) {
                    continue;
                }
                if (high.x < 0 || high.y < 0 || low.x >= sourceSize.x || low.y >= sourceSize.y) {
                    vstore16((uint16)as_uint(fill), 0, (global uint*)to);
                    continue;
                }
            }
            for (int i = 0; i < min(RUN, right - x); ++i) {
                to[i] = filtered(source, sourceSize, sourceOf(rotation, x + i, y), fill);
            }
        }
    }
}
