// How `tuned` holds rows on a CPU: as lines of floats. A line has three planes (red, green, blue),
// so that a vector holds one channel of WIDTH pixels.
//
// Macros  WIDTH, the floats in a vector. TILE_X, a tile's width: a multiple of BLOCK.
#include "common/real.cl"

// A block is the 2 rows x 3 channels x 2 vectors of sums that stay in registers.
#define BLOCK (2 * WIDTH)
// A plane has space for the halo of the widest mask, and a line starts on a cache line.
#define PLANE (TILE_X + 48)
#define LINE (3 * PLANE)
// The rows by which prefetches lead: a tile's rows are too short for the CPU to foresee.
#define ROWS_AHEAD 4

typedef JOINED(int, WIDTH) intv;
// Some drivers split a vload into pieces, and none does that to an access through these.
typedef realv __attribute__((aligned(4))) UnalignedFloats;
typedef intv __attribute__((aligned(4))) UnalignedPixels;

#define EACH(index, count) UNROLLED for (int index = 0; index < (count); ++index)
#define EACH_VECTOR UNROLLED for (int channel = 0; channel < 3; ++channel) EACH(part, 2)
#define EACH_SUM UNROLLED for (int row = 0; row < 2; ++row) EACH_VECTOR
// Within EACH_VECTOR, that vector of the block which starts at `place` in a line.
#define VECTOR(place) (*(local UnalignedFloats*)((place) + channel * PLANE + part * WIDTH))

typedef struct {
    realv at[2][3][2];
} Block;

#define SUM(row) block.at[row][channel][part]

// A channel stays where it is in the pixel, as a float that is 1, 2^8 or 2^16 times too large.
#define UNIT(channel) (1 << 8 * (channel))

// Converts `count` pixels of a row, from the column `left` on. The border's pixel is repeated.
INLINE void convertRow(global const int* row, long width, long left, long count,
                       local float* line) {
    for (long x = 0; x < count; x += BLOCK) {
        const long first = left + x;
        intv pixels[2];
        if (first >= 0 && first + BLOCK <= width) {
            EACH(part, 2) {
                PREFETCH(row + first + part * WIDTH + ROWS_AHEAD * width);
                pixels[part] = *(global const UnalignedPixels*)(row + first + part * WIDTH);
            }
        } else {
            int repeated[BLOCK];
            for (int i = 0; i < BLOCK; ++i) {
                repeated[i] = row[clamp((int)first + i, 0, (int)width - 1)];
            }
            EACH(part, 2) {
                pixels[part] = LOAD(repeated + part * WIDTH);
            }
        }
        EACH_VECTOR {
            VECTOR(line + x) = JOINED(convert_float, WIDTH)(pixels[part] & 0xff * UNIT(channel));
        }
    }
}

// Truncates and saturates the sums, and writes the first `rows` x `columns` with their alpha.
INLINE void storeBlock(Block block, global const int* source, global int* filtered, long width,
                       int rows, int columns) {
    intv colours[2][2] = {{0, 0}, {0, 0}};
    EACH_SUM {
        const float white = 255.0f * UNIT(channel);
        const realv positive = SUM(row) > 0 ? SUM(row) : 0;
        const intv level = JOINED(convert_int, WIDTH)(positive < white ? positive : white);
        colours[row][part] |= channel == 0 ? level : level & 0xff * UNIT(channel);
    }
    if (rows >= 2 && columns >= BLOCK) {
        EACH(vector, 4) {
            const int row = vector / 2, part = vector % 2;
            const long at = row * width + part * WIDTH;
            const intv alpha = *(global const UnalignedPixels*)(source + at) & ~0xffffff;
            PREFETCH(filtered + at + ROWS_AHEAD * width);
            *(global UnalignedPixels*)(filtered + at) = colours[row][part] | alpha;
        }
        return;
    }
    int lanes[2][BLOCK];
    EACH(row, 2) {
        STORE(colours[row][0], lanes[row]);
        STORE(colours[row][1], lanes[row] + WIDTH);
    }
    for (int y = 0; y < min(rows, 2); ++y) {
        for (int x = 0; x < min(columns, BLOCK); ++x) {
            filtered[y * width + x] = lanes[y][x] | (source[y * width + x] & ~0xffffff);
        }
    }
}
