// On a CPU a work-group is one work-item. It transposes squares of one cache line a side in SIMD
// registers, collects them in a buffer that stays in the L2 cache, and writes the buffer's rows
// with non-temporal stores.
// Those must fill whole cache lines. So each row of the answer is cut where its own cache lines
// begin, and a tile reads up to LINE rows more than it owns.
#include "common/streaming.cl"

// The reals in a cache line.
#if REAL_BYTES == 4
#define LINE 16
#else
#define LINE 8
#endif
typedef JOINED(REAL, LINE) line;
#define LOAD_LINE(from) JOINED(vload, LINE)(0, from)
// The buffer's rows are an odd number of cache lines apart, which avoids conflict misses.
#define PITCH ((TILE_ROWS / LINE + 1) | 1)

// Separating the even elements from the odd ones rotates the bits of their indices by one. After
// log2(LINE) such shuffles, the row's bits and the column's have changed places.
INLINE void transposeSquare(global const real* from, size_t stride, local line* to) {
    line square[LINE];
    UNROLLED for (int i = 0; i < LINE; ++i) {
        PREFETCH(from + (i + LINE) * stride);
        square[i] = LOAD_LINE(from + i * stride);
    }
    UNROLLED for (int stage = 1; stage < LINE; stage *= 2) {
        line shuffled[LINE];
        UNROLLED for (int i = 0; i < LINE / 2; ++i) {
            shuffled[i] = (line)(square[2 * i].even, square[2 * i + 1].even);
            shuffled[i + LINE / 2] = (line)(square[2 * i].odd, square[2 * i + 1].odd);
        }
        UNROLLED for (int i = 0; i < LINE; ++i) {
            square[i] = shuffled[i];
        }
    }
    UNROLLED for (int i = 0; i < LINE; ++i) {
        to[i * PITCH] = square[i];
    }
}

// How many reals lie between that address and the start of the next cache line.
INLINE int gapToLine(global const real* address) {
    return -(size_t)address % sizeof(line) / sizeof(real);
}

// Copies [i, last): single reals until `to` is aligned, then cache lines, then the remainder.
INLINE void storeRow(local const real* from, global real* to, int i, int last, bool streaming) {
    for (const int aligned = min(gapToLine(to), last); i < aligned; ++i) {
        to[i] = from[i];
    }
    for (; streaming && i + LINE <= last; i += LINE) {
        STREAM(LOAD_LINE(from + i), (global line*)(to + i));
    }
    for (; i + LINE <= last; i += LINE) {
        *(global line*)(to + i) = LOAD_LINE(from + i);
    }
    for (; i < last; ++i) {
        to[i] = from[i];
    }
}

kernel void transpose(int rows, int columns, global const real* restrict a,
                      global real* restrict transposed, int streaming) {
    local line buffer[TILE_COLUMNS * PITCH];
    local real* reals = (local real*)buffer;
    const int across = (columns - 1) / TILE_COLUMNS + 1;
    const int top = get_group_id(0) / across * TILE_ROWS;
    const int left = get_group_id(0) % across * TILE_COLUMNS;
    a += (size_t)top * columns + left;
    transposed += (size_t)left * rows + top;
    const bool misaligned = rows % LINE != 0 || gapToLine(transposed) != 0;
    const int height = min(TILE_ROWS + (misaligned ? LINE : 0), rows - top);
    const int width = min(TILE_COLUMNS, columns - left);

    // A matrix too narrow for a square touches so few cache lines at a time that plain loops do.
    if (rows < LINE || columns < LINE) {
        const int owned = min(TILE_ROWS, height);
        for (size_t j = 0; j < width && columns <= rows; ++j) {
            for (size_t i = 0; i < owned; ++i) {
                transposed[j * rows + i] = a[i * columns + j];
            }
        }
        for (size_t i = 0; i < owned && columns > rows; ++i) {
            for (size_t j = 0; j < width; ++j) {
                transposed[j * rows + i] = a[i * columns + j];
            }
        }
        return;
    }

    // 1. Transpose the tile into the buffer: whole squares, then the edges.
    for (int i = 0; i < height; i += LINE) {
        int j = 0;
        for (; i + LINE <= height && j + LINE <= width; j += LINE) {
            transposeSquare(a + (size_t)i * columns + j, columns, buffer + j * PITCH + i / LINE);
        }
        for (; j < width; ++j) {
            for (int row = i; row < min(i + LINE, height); ++row) {
                reals[j * PITCH * LINE + row] = a[(size_t)row * columns + j];
            }
        }
    }

    // 2. Store the buffer's rows, each from one cache line's boundary to another.
    for (int j = 0; j < width; ++j) {
        global real* to = transposed + (size_t)j * rows;
        const int first = top == 0 ? 0 : gapToLine(to);
        const int last = min(TILE_ROWS + gapToLine(to), height);
        storeRow(reals + j * PITCH * LINE, to, first, last, streaming);
    }
}
