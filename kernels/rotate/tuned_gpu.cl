// On a GPU the work-group decides once, without divergence, whether its tile's patch lies inside
// the source, outside it, or on its edge. Inside, no tap needs a bounds check, and each work-item
// has the loads of several pixels in flight. The cubic's 16 taps are too many for the cache, so its
// patch is first staged in local memory.
//
// Macros  BOX, the side of a square that holds a tile's taps at any angle.
//         NVIDIA (0 or 1): inline PTX may be used.
#include "rotate/filter.cl"

#define STAGED (TAPS == 4)
#define ITEMS (GROUP_X * GROUP_Y)
#define PER_ITEM_X (TILE_X / GROUP_X)
#define PER_ITEM (PER_ITEM_X * (TILE_Y / GROUP_Y))
// Where a work-item's pixel i lies, from its first.
#define PLACE(i) ((int2)((i) % PER_ITEM_X * GROUP_X, (i) / PER_ITEM_X * GROUP_Y))

#if STAGED
#define SPACE local
// The patch's rows lie PITCH - 1 or PITCH + 1 apart, whichever gives fewer bank conflicts along
// the slant. PITCH is a multiple of the 32 banks.
#define PITCH ((BOX + 32) / 32 * 32)
#define LANES (ITEMS % 32 == 0 ? 32 : ITEMS)

// Copies the patch into local memory, with all loads issued before the first store.
INLINE void stage(global const uint* patch, int width, int2 extent, local uint* box, int pitch) {
    const int id = get_local_id(1) * GROUP_X + get_local_id(0);
    const int2 first = (int2)((uint)id % LANES, (uint)id / LANES);
    patch += first.y * width + first.x;
    box += first.y * pitch + first.x;
    uint loaded[(BOX - 1) / (ITEMS / LANES) + 1][(BOX - 1) / LANES + 1];
    UNROLLED for (int y = 0; y < BOX; y += ITEMS / LANES) {
        UNROLLED for (int x = 0; x < BOX; x += LANES) {
            if (first.x < extent.x - x && first.y < extent.y - y) {
                loaded[y / (ITEMS / LANES)][x / LANES] = patch[y * width + x];
            }
        }
    }
    UNROLLED for (int y = 0; y < BOX; y += ITEMS / LANES) {
        UNROLLED for (int x = 0; x < BOX; x += LANES) {
            if (first.x < extent.x - x && first.y < extent.y - y) {
                box[y * pitch + x] = loaded[y / (ITEMS / LANES)][x / LANES];
            }
        }
    }
}
#else
#define SPACE global
#endif

// 2^15 plus the channel, by putting its byte into a float's bits: converting an integer is several
// times slower. The weights add up to 1, so the 2^15 passes through the filter unchanged.
INLINE float biased(uint pixel, const int channel) {
#if NVIDIA
    uint bits;
    __asm__("prmt.b32 %0, %1, 0x47000000, %2;"
            : "=r"(bits)
            : "r"(pixel), "r"(0x7404 + 16 * channel));
    return as_float(bits);
#else
    return as_float((pixel >> 8 * channel & 0xff) << 8 | 0x47000000);
#endif
}

// Interpolates as if all taps were opaque. The result's alpha is the AND of theirs, and its colour
// is right only if that is 255.
INLINE uint blendOpaque(SPACE const uint* taps, int pitch, float2 fraction) {
    if (TAPS == 1) {
        return *taps;
    }
    // The half makes the truncation below round to nearest.
    float sum[3] = {0.5f, 0.5f, 0.5f};
    uint allTaps = 0xff000000;
    UNROLLED for (int down = 0; down < TAPS; ++down) {
        UNROLLED for (int across = 0; across < TAPS; ++across) {
            const uint tap = (taps + down * pitch)[across];
            allTaps &= tap;
            UNROLLED for (int c = 0; c < 3; ++c) {
                sum[c] += WEIGHT(across, fraction.x) * WEIGHT(down, fraction.y) * biased(tap, c);
            }
        }
    }
    uint level[3];
    UNROLLED for (int c = 0; c < 3; ++c) {
        level[c] =
            as_uint(TAPS == 2 ? sum[c] : fmin(fmax(sum[c], 32768.0f), 32768.0f + 255)) & 0xff00;
    }
    return level[0] >> 8 | level[1] | level[2] << 8 | allTaps;
}

kernel __attribute__((reqd_work_group_size(GROUP_X, GROUP_Y, 1))) void rotatePicture(
    global const uchar4* restrict source, int2 sourceSize, global uchar4* restrict rotated,
    int2 size, long4 rotation, uchar4 fill) {
    const int2 tile = (int2)(get_group_id(0) * TILE_X, get_group_id(1) * TILE_Y);
    const int2 item = (int2)(get_local_id(0), get_local_id(1));
    const float2 across = convert_float2(convert_int2(rotation.zw >> 8)) * 0x1p-24f;
    const float2 down = (float2)(-across.y, across.x);
    global uint* to = (global uint*)rotated + ((tile.y + item.y) * size.x + tile.x + item.x);

    // 1. The patch: the bounding box [low, high) of the tile's taps. Relative to it, floats are
    // exact enough, and no position is negative.
    const Position first = sourceOf(rotation, tile.x, tile.y);
    const float2 middle =
        first.fraction + (TILE_X - 1) * 0.5f * across + (TILE_Y - 1) * 0.5f * down;
    const float2 reach =
        (TILE_X - 1) * 0.5f * fabs(across) + (TILE_Y - 1) * 0.5f * fabs(down) + 0.005f;
    const float2 shift = floor(middle - reach);
    const int2 low = first.corner + convert_int2(shift);
    const int2 extent = convert_int2(middle + reach - shift) + TAPS;
    const int2 high = low + extent;
    const bool whole = tile.x + TILE_X <= size.x && tile.y + TILE_Y <= size.y;
    const bool inside =
        whole && low.x >= 0 && low.y >= 0 && high.x <= sourceSize.x && high.y <= sourceSize.y;
    const bool outside =
        whole && (high.x <= 0 || high.y <= 0 || low.x >= sourceSize.x || low.y >= sourceSize.y);

    // 2. Where the taps are read from.
#if STAGED
    local uint patch[BOX * (PITCH + 1)];
    const int pitch = across.x * across.y < 0 ? PITCH - 1 : PITCH + 1;
    if (inside) {
        stage((global const uint*)source + (low.y * sourceSize.x + low.x), sourceSize.x, extent,
              patch, pitch);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
#else
    global const uint* patch =
        (global const uint*)source + (inside ? low.y * sourceSize.x + low.x : 0);
    const int pitch = sourceSize.x;
#endif

    // 3. The fast path: all fill, or all opaque.
    if (inside || outside) {
        const float2 start = first.fraction - shift + item.x * across + item.y * down;
        uint pixels[PER_ITEM];
        uint allTaps = ~0u;
        UNROLLED for (int i = 0; i < PER_ITEM; ++i) {
            pixels[i] = as_uint(fill);
        }
        if (inside) {
            UNROLLED for (int i = 0; i < PER_ITEM; ++i) {
                const float2 position = start + PLACE(i).x * across + PLACE(i).y * down;
                const int2 at = convert_int2(position);
                pixels[i] = blendOpaque(patch + (uint)(at.y * pitch + at.x), pitch,
                                        position - convert_float2(at));
                allTaps &= pixels[i];
            }
        }
        if (TAPS == 1 || allTaps >= 0xff000000) {
            UNROLLED for (int i = 0; i < PER_ITEM; ++i) {
                (to + PLACE(i).y * size.x)[PLACE(i).x] = pixels[i];
            }
            return;
        }
    }

    // 4. The general filter, for edges and translucent pixels.
#pragma unroll 1
    for (int i = 0; i < PER_ITEM; ++i) {
        const int2 at = tile + item + PLACE(i);
        if (at.x < size.x && at.y < size.y) {
            rotated[at.y * size.x + at.x] =
                filtered(source, sourceSize, sourceOf(rotation, at.x, at.y), fill);
        }
    }
}
