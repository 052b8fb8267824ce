// On a GPU the work-group first copies the patch's bounding box into local memory, row by row, with the fill around
// the source. The slanted reads then cost no trips to global memory, and need no test for the edge.
//
// Macros  BOX_X by BOX_Y: enough pixels for a tile's bounding box at any angle, with the filter's reach.
#include "common/turn.cl"

#define ITEMS (GROUP_X * GROUP_Y)

// 2^15 plus the channel, by putting its byte into a float's bits: a conversion is several times slower.
// The weights add up to 1, so the 2^15 passes through the filter unchanged.
INLINE float biased(uint pixel, const int channel) {
    const uint moved = channel == 0 ? pixel << 8 : channel == 1 ? pixel : pixel >> 8;
    return as_float((moved & 0xff00) | 0x47000000);
}

INLINE uint blendOpaque(local const uint* taps, float2 fraction) {
    // The half makes the truncation below round to nearest.
    float sum[3] = {0.5f, 0.5f, 0.5f};
    UNROLLED for (int down = 0; down < TAPS; ++down) {
        UNROLLED for (int across = 0; across < TAPS; ++across) {
            const float weight = WEIGHT(across, fraction.x) * WEIGHT(down, fraction.y);
            UNROLLED for (int c = 0; c < 3; ++c) {
                sum[c] += weight * biased(taps[down * BOX_X + across], c);
            }
        }
    }
    uint level[3];
    UNROLLED for (int c = 0; c < 3; ++c) {
        level[c] = as_uint(TAPS == 2 ? sum[c] : clamp(sum[c], 32768.0f, 32768.0f + 255)) & 0xff00;
    }
    return level[0] >> 8 | level[1] | level[2] << 8 | 0xff000000;
}

static uint blendTranslucent(local const uint* taps, float2 fraction) {
    float4 sum = 0;
    UNROLLED for (int down = 0; down < TAPS; ++down) {
        UNROLLED for (int across = 0; across < TAPS; ++across) {
            sum += WEIGHT(across, fraction.x) * WEIGHT(down, fraction.y) * weightedByAlpha(as_uchar4(taps[down * BOX_X + across]));
        }
    }
    const Position position = {0, fraction};
    const int2 nearest = nearestTo(position);
    return as_uint(unweighted(sum, as_uchar4(taps[nearest.y * BOX_X + nearest.x])));
}

kernel __attribute__((reqd_work_group_size(GROUP_X, GROUP_Y, 1)))
void rotatePicture(global const uchar4* restrict source, int2 sourceSize, global uchar4* restrict turned, int2 size,
                   long4 turn, uchar4 fill) {
    local uint box[BOX_Y * BOX_X];
    local int translucent;
    const int2 tile = (int2)(get_group_id(0) * TILE_X, get_group_id(1) * TILE_Y);
    const int2 item = (int2)(get_local_id(0), get_local_id(1));
    const float2 across = convert_float2(convert_int2(turn.zw >> 8)) * 0x1p-24f;
    const float2 down = (float2)(-across.y, across.x);

    // Within the box, floats are exact enough. It starts a little early, so that no position is negative.
    const Position first = sourceOf(turn, tile.x, tile.y);
    const int2 shift = convert_int2(floor(fmin((TILE_X - 1) * across, 0) + fmin((TILE_Y - 1) * down, 0) - 0.01f));
    const int2 corner = first.corner + shift;
    const float2 start = first.fraction - convert_float2(shift) + item.x * across + item.y * down;
    const bool outside = corner.x >= sourceSize.x || corner.y >= sourceSize.y || corner.x + BOX_X <= 0 || corner.y + BOX_Y <= 0;

    bool opaque = false;
    if (TAPS > 1 && !outside) {
        if (item.x == 0 && item.y == 0) {
            translucent = 0;
        }
        uint held[(BOX_X * BOX_Y + ITEMS - 1) / ITEMS];
        uint common = ~0u;
        UNROLLED for (uint i = 0; i * ITEMS < BOX_X * BOX_Y; ++i) {
            const uint index = min(i * ITEMS + item.y * GROUP_X + item.x, (uint)(BOX_X * BOX_Y - 1));
            held[i] = as_uint(pixelAt(source, sourceSize, corner + (int2)(index % BOX_X, index / BOX_X), fill));
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        UNROLLED for (uint i = 0; i * ITEMS < BOX_X * BOX_Y; ++i) {
            const uint index = i * ITEMS + item.y * GROUP_X + item.x;
            if (index < BOX_X * BOX_Y) {
                box[index] = held[i];
            }
            common &= held[i];
        }
        if (common < 0xff000000) {
            atomic_or(&translucent, 1);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        opaque = !translucent;
    }

    UNROLLED for (int y = 0; y < TILE_Y; y += GROUP_Y) {
        UNROLLED for (int x = 0; x < TILE_X; x += GROUP_X) {
            const float2 position = start + x * across + y * down;
            const int2 whole = convert_int2(position);
            const float2 fraction = position - convert_float2(whole);
            local const uint* taps = box + whole.y * BOX_X + whole.x;
            const uint pixel = TAPS == 1 ? as_uint(pixelAt(source, sourceSize, corner + whole, fill))
                               : opaque  ? blendOpaque(taps, fraction)
                               : outside ? as_uint(fill)
                                         : blendTranslucent(taps, fraction);
            const int2 at = tile + item + (int2)(x, y);
            if (at.x < size.x && at.y < size.y) {
                ((global uint*)turned)[at.y * size.x + at.x] = pixel;
            }
        }
    }
}
