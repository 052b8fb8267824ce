// On a CPU a core takes a strip of lines through both products and the update while they are in its
// cache. A factor's lines are short and padded to whole SIMD vectors, so they need no packing.
//
// Entry   update(lines, depth, vectors, a, x, y, gram, scratch, partialSums)
//             A is lines x depth, and a line has `vectors` vectors. Each work-group has scratch for
//             two strips, and stores a partial sum for the residual.
//         gramOf(lines, rank, vectors, x, gram, partialSums, count, explained, step)
//             finds X'X. It also adds `count` partial sums, if there are any, into explained[step].
// Macros  WIDTH, the reals in a vector.
//         PANEL (2 or 4), the vectors of a line whose sums are in registers together.
// Launch  Work-groups of one work-item. update: 1-D, any number. gramOf: 2-D, panels by strips.
#include "nmf/layout.cl"
#include "nmf/rule.cl"

// Lines whose sums are in registers together, and lines that go through the cache together.
#define TILE 6
#define STRIP 48
// So many rows of a panel stay in the L1 cache.
#define DEPTH 128

// A left operand, whose element (i, p) is corner[i * down + p * across].
typedef struct {
    global const real* corner;
    size_t down;
    size_t across;
} Left;

// The micro-kernel: TILE rows by `panel` vectors of result = left right, or with `adds`, +=.
INLINE void multiplyTile(Left left, int rows, int depth, global const realv* right,
                         global realv* result, size_t vectors, bool adds, const int panel) {
    global const real* row[TILE];
    realv sum[TILE][PANEL];
    UNROLLED for (int i = 0; i < TILE; ++i) {
        row[i] = left.corner + min(i, rows - 1) * left.down;
        UNROLLED for (int j = 0; j < PANEL; ++j) {
            sum[i][j] = 0;
        }
    }
    // With 24 sums, a second step's operands would make some of them spill.
#if PANEL > 2
#pragma unroll 1
#else
#pragma unroll 2
#endif
    for (size_t p = 0; p < depth; ++p) {
        UNROLLED for (int i = 0; i < TILE; ++i) {
            UNROLLED for (int j = 0; j < PANEL; ++j) {
                if (j < panel) {
                    sum[i][j] += *row[i] * right[p * vectors + j];
                }
            }
            row[i] += left.across;
        }
    }
    UNROLLED for (int i = 0; i < TILE; ++i) {
        UNROLLED for (int j = 0; j < PANEL; ++j) {
            if (i < rows && j < panel) {
                result[i * vectors + j] = adds ? result[i * vectors + j] + sum[i][j] : sum[i][j];
            }
        }
    }
}

// The first `width` vectors of each row of result = left right. Rows of both lie `vectors` apart.
INLINE void multiply(Left left, int rows, int depth, global const realv* right,
                     global realv* result, int width, size_t vectors) {
    for (size_t p = 0; p < depth; p += DEPTH) {
        // Panels of nearly equal width, since a narrow one wastes time.
        for (int j = 0, panels = (width + PANEL - 1) / PANEL; panels > 0; --panels) {
            const int panel = (width - j) / panels;
            for (int i = 0; i < rows; i += TILE) {
                const Left tile = {left.corner + i * left.down + p * left.across, left.down,
                                   left.across};
                // A constant width lets the micro-kernel's loops unroll.
#define MULTIPLY_TILE(known)                                                             \
    multiplyTile(tile, rows - i, min((size_t)DEPTH, depth - p), right + p * vectors + j, \
                 result + i * vectors + j, vectors, p > 0, known)
                switch (panel) {
                case 1:
                    MULTIPLY_TILE(1);
                    break;
#if PANEL > 2
                case 2:
                    MULTIPLY_TILE(2);
                    break;
                case 3:
                    MULTIPLY_TILE(3);
                    break;
#endif
                default:
                    MULTIPLY_TILE(PANEL);
                }
            }
            j += panel;
        }
    }
}

kernel void update(int lines, int depth, int vectors, global const real* a, global realv* x,
                   global const realv* y, global const realv* gram, global realv* scratch,
                   global real* partialSums) {
    global realv* numerator = scratch + get_group_id(0) * 2 * STRIP * vectors;
    global realv* denominator = numerator + STRIP * vectors;
    const size_t tiles = ((size_t)lines + TILE - 1) / TILE;
    const size_t last = min(LAST_OF(tiles) * TILE, (size_t)lines);
    Compensated explained = {0, 0};
    for (size_t first = FIRST_OF(tiles) * TILE; first < last; first += STRIP) {
        const int rows = min((size_t)STRIP, last - first);
        global realv* own = x + first * vectors;
        // numerator = A Y, denominator = X (Y'Y)
        multiply((Left){a + first * depth, depth, 1}, rows, depth, y, numerator, vectors, vectors);
        multiply((Left){(global real*)own, vectors * WIDTH, 1}, rows, vectors * WIDTH, gram,
                 denominator, vectors, vectors);
        // X = X * numerator / denominator
        realv sums = 0;
        for (int i = 0; i < rows * vectors; ++i) {
            sums += EXPLAINED(own[i], numerator[i], denominator[i]);
            own[i] = UPDATED(own[i], numerator[i], denominator[i]);
        }
        addTo(&explained, sumOfLanes(sums));
    }
    partialSums[get_group_id(0)] = explained.sum;
}

// X'X is symmetric: a strip's rows are found from the diagonal on, and mirrored.
kernel void gramOf(int lines, int rank, int vectors, global const realv* x, global realv* gram,
                   global const real* partialSums, int count, global real* explained, int step) {
    const int top = get_group_id(1) * STRIP;
    const int rows = min(STRIP, rank - top);
    const int first = top / WIDTH + get_group_id(0) * PANEL;
    const int width = min(PANEL, vectors - first);
    const size_t stride = vectors * WIDTH;
    if (width <= 0) {
        return;
    }
    multiply((Left){(global const real*)x + top, 1, stride}, rows, lines, x + first,
             gram + top * vectors + first, width, vectors);
    global real* reals = (global real*)gram;
    for (int j = max(first * WIDTH, top + STRIP); j < (first + width) * WIDTH; ++j) {
        for (int i = top; i < top + rows; ++i) {
            reals[j * stride + i] = reals[i * stride + j];
        }
    }

    if (first == 0 && count > 0) {
        real sum = 0;
        for (int i = 0; i < count; ++i) {
            sum += partialSums[i];
        }
        explained[step] = sum;
    }
}
