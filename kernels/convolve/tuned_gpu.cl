// On a GPU a work-item makes a run of RUN pixels in a line. Under k weights along that line it
// loads RUN + k - 1 pixels for RUN * k multiplications in each channel.
// A tile is SPAN columns by RUN rows. Under a separable mask those columns include the halo.
//
// Macros  GROUP, the work-items in a work-group; SPAN, a multiple of RUN and at least 32; RUN.
//         SUBNORMALS (0 or 1): the device multiplies subnormal floats at full speed.
#include "common/real.cl"

// The most that a mask adds to a tile's side.
#define HALO 30

#define EACH(index, count) UNROLLED for (int index = 0; index < (count); ++index)

#if SUBNORMALS
// A conversion costs several multiplications. But a channel's bits, read as a float, are its level
// times 2^-149, 2^-141 or 2^-133. The weights are scaled up, so that no digit is lost.
#define SCALE 0x1p100f

INLINE float3 colourOf(uint pixel) {
    return (float3)(as_float(pixel & 0xff), as_float(pixel & 0xff00), as_float(pixel & 0xff0000));
}

// Scaled down to a subnormal again, a sum is rounded to nearest, and its bits are its level.
INLINE uint pixelOf(float3 sum) {
    const int3 levels = as_int3(sum * (float3)(0x1p-100f, 0x1p-108f, 0x1p-116f));
    const int3 saturated = max(min(levels, (int3)255), (int3)0);
    return saturated.x + saturated.y * 0x100 + saturated.z * 0x10000;
}
#else
#define SCALE 1.0f

INLINE float3 colourOf(uint pixel) {
    return (float3)(pixel & 0xff, pixel >> 8 & 0xff, pixel >> 16 & 0xff);
}

INLINE uint pixelOf(float3 sum) {
    const int3 levels = clamp(convert_int3(sum + 0.5f), (int3)0, (int3)255);
    return levels.x | levels.y << 8 | levels.z << 16;
}
#endif

// sums[i] += WEIGHT(first + t) * VALUE(first + t + i), for a constant `count` of taps t.
#define ADD_TAPS(count, WEIGHT, VALUE)                 \
    {                                                  \
        float weights[count];                          \
        EACH(t, count)                                 \
            weights[t] = WEIGHT(first + t);            \
        EACH(j, RUN + count - 1) {                     \
            const float3 value = VALUE(first + j);     \
            EACH(t, count) {                           \
                if (j - t >= 0 && j - t < RUN) {       \
                    sums[j - t] += weights[t] * value; \
                }                                      \
            }                                          \
        }                                              \
    }

// Only unrolled loops keep the sums in registers, so an odd number of taps is cut into chunks of
// constant sizes: eights, and then 1, 3, 5 or 7. ADD(count) takes the taps from `first` on.
#define IN_CHUNKS(taps, ADD)                                         \
    {                                                                \
        int first = 0;                                               \
        _Pragma("unroll 1") for (; (taps) - first > 8; first += 8) { \
            ADD(8)                                                   \
        }                                                            \
        if ((taps) - first == 1) {                                   \
            ADD(1)                                                   \
        } else if ((taps) - first == 3) {                            \
            ADD(3)                                                   \
        } else if ((taps) - first == 5) {                            \
            ADD(5)                                                   \
        } else {                                                     \
            ADD(7)                                                   \
        }                                                            \
    }

// The pixel of the row y, or of the border's row beyond it.
INLINE uint pixelAt(global const uint* source, int2 size, uint x, int y) {
    return source[(uint)max(min(y, size.y - 1), 0) * size.x + x];
}

INLINE uint withAlphaOf(uint original, uint colour) {
    return (original & 0xff000000) | colour;
}

// The rows of a column that are loaded before the first of them is waited for.
#define BATCH (RUN + 4)

kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void convolveGeneral(
    int2 size, int top, global const uint* restrict source, global uint* restrict filtered,
    int2 maskSize, constant float* mask) {
    local uint tile[RUN + HALO][SPAN + HALO];
    const int2 corner = (int2)(get_group_id(0) * SPAN, top + get_group_id(1) * RUN);
    const int2 radius = maskSize >> 1;
    const int rows = RUN + maskSize.y - 1;

    for (int x = get_local_id(0); x < SPAN + maskSize.x - 1; x += GROUP) {
        const int column = clamp(corner.x + x - radius.x, 0, size.x - 1);
        _Pragma("unroll 1") for (int y = 0; y < rows; y += BATCH) {
            // The last batch overlaps the one before, unless it is the only one.
            const int start = max(min(y, rows - BATCH), 0);
            uint loaded[BATCH];
            EACH(j, BATCH) {
                loaded[j] = pixelAt(source, size, column, corner.y - radius.y + start + j);
            }
            EACH(j, BATCH) {
                tile[start + j][x] = loaded[j];
            }
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    for (int x = get_local_id(0); x < min(SPAN, size.x - corner.x); x += GROUP) {
        float3 sums[RUN];
        EACH(y, RUN) {
            sums[y] = 0;
        }
#define MASK(j) (SCALE * mask[(j) * maskSize.x + i])
#define TILE(j) colourOf(tile[j][x + i])
#define ADD_COLUMNS(count) \
    _Pragma("unroll 1") for (int i = 0; i < maskSize.x; ++i) ADD_TAPS(count, MASK, TILE)
        IN_CHUNKS(maskSize.y, ADD_COLUMNS)

        global uint* column = filtered + (corner.y * size.x + corner.x + x);
        EACH(y, RUN) {
            const uint pixel = withAlphaOf(tile[y + radius.y][x + radius.x], pixelOf(sums[y]));
            if (corner.y + y < size.y) {
                column[y * size.x] = pixel;
            }
        }
    }
}

// Odd, so that work-items which read down a column meet no bank conflicts.
#define PITCH (SPAN + 1)

kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void convolveSeparable(
    int2 size, int top, global const uint* restrict source, global uint* restrict filtered,
    int2 maskSize, constant float* across, constant float* down) {
    // The last run of a row may read beyond it, for pixels that are then dropped.
    local float columnSums[3][RUN * PITCH + RUN];
    local uint pixels[RUN][PITCH];
    const int width = SPAN - (maskSize.x - 1);
    const int2 corner = (int2)(get_group_id(0) * width, top + get_group_id(1) * RUN);
    const int2 radius = maskSize >> 1;
    float3 sums[RUN];

    // Down: a work-item for each column, straight from global memory.
    for (int x = get_local_id(0); x < SPAN; x += GROUP) {
        const int column = clamp(corner.x + x - radius.x, 0, size.x - 1);
        EACH(y, RUN) {
            sums[y] = 0;
        }
#define DOWN(j) (SCALE * down[j])
#define SOURCE(j) colourOf(pixelAt(source, size, column, corner.y - radius.y + (j)))
#define ADD_DOWN(count) ADD_TAPS(count, DOWN, SOURCE)
        IN_CHUNKS(maskSize.y, ADD_DOWN)
        EACH(y, RUN) {
            columnSums[0][y * PITCH + x] = sums[y].x;
            columnSums[1][y * PITCH + x] = sums[y].y;
            columnSums[2][y * PITCH + x] = sums[y].z;
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    // Across: a work-item for each run of each row.
    for (int run = get_local_id(0); run / RUN * RUN < width; run += GROUP) {
        const int y = run % RUN;
        const int x = run - y;
        const int start = y * PITCH + x;
        EACH(i, RUN) {
            sums[i] = 0;
        }
#define ACROSS(i) across[i]
#define COLUMN_SUM(i) \
    (float3)(columnSums[0][start + (i)], columnSums[1][start + (i)], columnSums[2][start + (i)])
#define ADD_ACROSS(count) ADD_TAPS(count, ACROSS, COLUMN_SUM)
        IN_CHUNKS(maskSize.x, ADD_ACROSS)
        EACH(i, RUN) {
            pixels[y][x + i] = pixelOf(sums[i]);
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    // A work-item for each column again, so that the stores are coalesced.
    for (int x = get_local_id(0); x < min(width, size.x - corner.x); x += GROUP) {
        const uint first = corner.y * size.x + corner.x + x;
        uint originals[RUN];
        EACH(y, RUN) {
            originals[y] = pixelAt(source, size, corner.x + x, corner.y + y);
        }
        EACH(y, RUN) {
            if (corner.y + y < size.y) {
                filtered[first + y * size.x] = withAlphaOf(originals[y], pixels[y][x]);
            }
        }
    }
}
