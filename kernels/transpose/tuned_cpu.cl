// On a CPU a work-group is one item. It turns squares of one cache line a side in its registers,
// gathers them in a buffer that stays in the L2 cache, and stores the buffer's rows past the
// caches. Such stores must fill whole lines. So each row of the answer is cut where its own lines
// begin, and a tile reads up to a line's worth of rows more than it owns.
#include "common/streaming.cl"

#if REAL_BYTES == 4
#define LINE 16
#else
#define LINE 8
#endif
typedef JOINED(REAL, LINE) line;
#define LOAD_LINE(from) JOINED(vload, LINE)(0, from)
// An odd number of lines spreads the buffer's rows over the cache's sets.
#define PITCH ((TILE_ROWS / LINE + 1) | 1)

// Parting the even elements from the odd ones rotates the bits of their indices by one. After
// log2(LINE) rounds, the row's bits and the column's have changed places.
INLINE void turnSquare(global const real* from, size_t stride, local line* to) {
    line square[LINE];
    UNROLLED for (int i = 0; i < LINE; ++i) {
        PREFETCH(from + (i + LINE) * stride);
        square[i] = LOAD_LINE(from + i * stride);
    }
    UNROLLED for (int round = 1; round < LINE; round *= 2) {
        line parted[LINE];
        UNROLLED for (int i = 0; i < LINE / 2; ++i) {
            parted[i] = (line)(square[2 * i].even, square[2 * i + 1].even);
            parted[i + LINE / 2] = (line)(square[2 * i].odd, square[2 * i + 1].odd);
        }
        UNROLLED for (int i = 0; i < LINE; ++i) {
            square[i] = parted[i];
        }
    }
    UNROLLED for (int i = 0; i < LINE; ++i) {
        to[i * PITCH] = square[i];
    }
}

// How many reals lie between that address and the start of a line.
INLINE int gapBefore(global const real* address) {
    return -(size_t)address % sizeof(line) / sizeof(real);
}

INLINE void storeRow(local const real* from, global real* to, int i, int last, bool streaming) {
    for (const int aligned = min(gapBefore(to), last); i < aligned; ++i) {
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
    local line turned[TILE_COLUMNS * PITCH];
    local real* reals = (local real*)turned;
    const int across = (columns - 1) / TILE_COLUMNS + 1;
    const int top = get_group_id(0) / across * TILE_ROWS;
    const int left = get_group_id(0) % across * TILE_COLUMNS;
    a += (size_t)top * columns + left;
    transposed += (size_t)left * rows + top;
    const bool ragged = rows % LINE != 0 || gapBefore(transposed) != 0;
    const int height = min(TILE_ROWS + (ragged ? LINE : 0), rows - top);
    const int width = min(TILE_COLUMNS, columns - left);

    // A matrix too narrow for a square has so few lines open at a time that the cache does the
    // turning.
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
    for (int i = 0; i < height; i += LINE) {
        int j = 0;
        for (; i + LINE <= height && j + LINE <= width; j += LINE) {
            turnSquare(a + (size_t)i * columns + j, columns, turned + j * PITCH + i / LINE);
        }
        for (; j < width; ++j) {
            for (int row = i; row < min(i + LINE, height); ++row) {
                reals[j * PITCH * LINE + row] = a[(size_t)row * columns + j];
            }
        }
    }
    for (int j = 0; j < width; ++j) {
        global real* to = transposed + (size_t)j * rows;
        storeRow(reals + j * PITCH * LINE, to, top == 0 ? 0 : gapBefore(to),
                 min(TILE_ROWS + gapBefore(to), height), streaming);
    }
}
