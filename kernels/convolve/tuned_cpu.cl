// On a CPU a work-item goes down its tile, two rows at a time. The source's rows are converted
// once, and a ring of the latest maskSize.y + 1 lines stays in the cache.
// A third entry, convolveBox, is for masks whose weights are all equal. It takes the arguments of
// convolveSeparable.
//
// Macros  Those of lines.cl. `scratch` holds maskSize.y + 6 lines.
#include "convolve/lines.cl"

#define ROLLED _Pragma("unroll 1")

typedef struct {
    local float* start;
    local float* end;
    // The top line under the mask.
    local float* oldest;
} Ring;

INLINE local float* lineAfter(Ring ring, local float* line) {
    return line + LINE == ring.end ? ring.start : line + LINE;
}

INLINE local float* lineBefore(Ring ring, local float* line) {
    return (line == ring.start ? ring.end : line) - LINE;
}

// Lays a mask over the ring at the column x. A vector that is loaded serves both rows of sums: the
// lower one with the weights that the upper one had for the line before.
INLINE Block addMask(Block block, Ring ring, long x, int2 maskSize, constant float* weights) {
    local float* line = ring.oldest;
    ROLLED for (long i = 0; i < maskSize.x; ++i) {
        EACH_VECTOR {
            SUM(0) += weights[i] * VECTOR(line + x + i);
        }
    }
    ROLLED for (int j = 1; j < maskSize.y; ++j, weights += maskSize.x) {
        line = lineAfter(ring, line);
        ROLLED for (long i = 0; i < maskSize.x; ++i) {
            EACH_VECTOR {
                const realv value = VECTOR(line + x + i);
                SUM(0) += weights[maskSize.x + i] * value;
                SUM(1) += weights[i] * value;
            }
        }
    }
    line = lineAfter(ring, line);
    ROLLED for (long i = 0; i < maskSize.x; ++i) {
        EACH_VECTOR {
            SUM(1) += weights[i] * VECTOR(line + x + i);
        }
    }
    return block;
}

// Adds `count` taps along two lines, `step` columns apart. Their weights are `weightStep` apart.
INLINE Block addAcross(Block block, local float* lines, long count, long step,
                       constant float* weights, long weightStep) {
    ROLLED for (long i = 0; i < count; ++i) {
        EACH_SUM {
            SUM(row) += weights[i * weightStep] * VECTOR(lines + row * LINE + i * step);
        }
    }
    return block;
}

// Fills two lines with the weighted sums of the ring's columns.
INLINE void weighColumns(Ring ring, long length, int height, constant float* down,
                         local float* columnSums) {
    for (long x = 0; x < length; x += BLOCK) {
        Block block;
        // Adding to -0 changes no number, so the compiler leaves it out.
        EACH_SUM {
            SUM(row) = -0.0f;
        }
        block = addMask(block, ring, x, (int2)(1, height), down);
        EACH_SUM {
            VECTOR(columnSums + row * LINE + x) = SUM(row);
        }
    }
}

// Under a box, a column's sum is the one above it, plus a pixel and less a pixel; sums of levels
// are exact. `running` is the sum of all lines but the last two. Then `fours` gets the sums of
// four columns, so that the pass across has a quarter of the taps.
INLINE void slideColumns(Ring ring, long length, bool isFirst, local float* columnSums,
                         local float* fours, local float* running) {
    local float* last = lineBefore(ring, ring.oldest);
    local float* lastButOne = lineBefore(ring, last);
    for (long x = 0; isFirst && x < length; x += BLOCK) {
        EACH_VECTOR {
            VECTOR(running + x) = 0;
        }
        for (local float* line = ring.oldest; line != lastButOne; line = lineAfter(ring, line)) {
            EACH_VECTOR {
                VECTOR(running + x) += VECTOR(line + x);
            }
        }
    }
    for (long x = 0; x < length; x += BLOCK) {
        EACH_VECTOR {
            const realv upper = VECTOR(running + x) + VECTOR(lastButOne + x);
            const realv lower = upper - VECTOR(ring.oldest + x) + VECTOR(last + x);
            VECTOR(running + x) = lower - VECTOR(lineAfter(ring, ring.oldest) + x);
            VECTOR(columnSums + x) = upper;
            VECTOR(columnSums + LINE + x) = lower;
        }
    }
    // The last three sums reach beyond the line's pixels, and are not used.
    for (long x = 0; x < length; x += BLOCK) {
        EACH_SUM {
            local float* at = columnSums + row * LINE + x;
            VECTOR(fours + row * LINE + x) =
                (VECTOR(at) + VECTOR(at + 1)) + (VECTOR(at + 2) + VECTOR(at + 3));
        }
    }
}

typedef enum { GENERAL, SEPARABLE, BOX } Kind;

// A general mask's weights come in `across`.
INLINE void filterTile(const Kind kind, int2 size, int top, global const int* source,
                       global int* filtered, int2 maskSize, constant float* across,
                       constant float* down, int tileHeight, local float* scratch) {
    const int2 corner = (int2)(get_group_id(0) * TILE_X, top + get_group_id(1) * tileHeight);
    const int2 extent = min((int2)(TILE_X, tileHeight), size - corner);
    const int length = ((extent.x + BLOCK - 1) & -BLOCK) + maskSize.x - 1;
    local float* columnSums = scratch;
    local float* fours = scratch + 2 * LINE;
    local float* running = scratch + 4 * LINE;
    Ring ring = {scratch + 5 * LINE, scratch + (maskSize.y + 6) * LINE, scratch + 5 * LINE};

    for (int y = 0, converted = 0; y < extent.y; y += 2) {
        for (; converted <= y + maskSize.y; ++converted) {
            const int row = clamp(corner.y + converted - maskSize.y / 2, 0, size.y - 1);
            convertRow(source + row * size.x, size.x, corner.x - maskSize.x / 2, length,
                       ring.oldest);
            ring.oldest = lineAfter(ring, ring.oldest);
        }
        if (kind == SEPARABLE) {
            weighColumns(ring, length, maskSize.y, down, columnSums);
        } else if (kind == BOX) {
            slideColumns(ring, length, y == 0, columnSums, fours, running);
        }
        for (long x = 0; x < extent.x; x += BLOCK) {
            Block block;
            // The sums begin at a half, so that truncating them rounds to nearest.
            EACH_SUM {
                SUM(row) = kind == BOX ? -0.0f : 0.5f * UNIT(channel);
            }
            if (kind == GENERAL) {
                block = addMask(block, ring, x, maskSize, across);
            } else if (kind == SEPARABLE) {
                block = addAcross(block, columnSums + x, maskSize.x, 1, across, 1);
            } else {
                block = addAcross(block, fours + x, maskSize.x >> 2, 4, across, 0);
                block = addAcross(block, columnSums + x + (maskSize.x & -4), maskSize.x & 3, 1,
                                  across, 0);
                EACH_SUM {
                    SUM(row) = *down * SUM(row) + 0.5f * UNIT(channel);
                }
            }
            const long first = (corner.y + y) * size.x + corner.x + x;
            storeBlock(block, source + first, filtered + first, size.x, extent.y - y, extent.x - x);
        }
    }
}

kernel void convolveGeneral(int2 size, int top, global const int* source, global int* filtered,
                            int2 maskSize, constant float* mask, int tileHeight,
                            local realv* scratch) {
    filterTile(GENERAL, size, top, source, filtered, maskSize, mask, mask, tileHeight,
               (local float*)scratch);
}

kernel void convolveSeparable(int2 size, int top, global const int* source, global int* filtered,
                              int2 maskSize, constant float* across, constant float* down,
                              int tileHeight, local realv* scratch) {
    filterTile(SEPARABLE, size, top, source, filtered, maskSize, across, down, tileHeight,
               (local float*)scratch);
}

kernel void convolveBox(int2 size, int top, global const int* source, global int* filtered,
                        int2 maskSize, constant float* across, constant float* down, int tileHeight,
                        local realv* scratch) {
    filterTile(BOX, size, top, source, filtered, maskSize, across, down, tileHeight,
               (local float*)scratch);
}
