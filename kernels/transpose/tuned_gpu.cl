// On a GPU all of an item's loads are in flight together. A tile's rows are padded to an odd
// length, so that the elements of a column lie in different memory banks. Successive tiles go down
// A, and so along the answer's rows.
//
// Macros  SKEW. Memory is written in sectors, and one that two work-groups share is slow. Unless
// SKEW is 0, each row of
//         the answer is cut at multiples of SKEW reals in memory, and a tile reads that many rows
//         above its own.
#include "common/real.cl"

#define HELD ((TILE_ROWS + SKEW) * TILE_COLUMNS)
#define OWNED (TILE_ROWS * TILE_COLUMNS)
#define SHARE_OF(count) (((count) + ITEMS - 1) / ITEMS)
#define PITCH (TILE_COLUMNS | 1)
// The remainder tells the compiler the number's range.
#define ID(i) ((uint)get_local_id(0) % ITEMS + (i) * ITEMS)

kernel __attribute__((reqd_work_group_size(ITEMS, 1, 1))) void transpose(
    int rows, int columns, global const real* restrict a, global real* restrict transposed,
    int streaming) {
    local real tile[(TILE_ROWS + SKEW) * PITCH];
    const uint down = ((uint)rows + SKEW - 1) / TILE_ROWS + 1;
    // Rows above the first wrap round, and so count as beyond the last.
    const uint top = (uint)get_group_id(0) % down * TILE_ROWS - SKEW;
    const uint left = (uint)get_group_id(0) / down * TILE_COLUMNS;

    real held[SHARE_OF(HELD)];
    UNROLLED for (uint i = 0; i < SHARE_OF(HELD); ++i) {
        const uint row = top + ID(i) / TILE_COLUMNS;
        const uint column = left + ID(i) % TILE_COLUMNS;
        held[i] = ID(i) < HELD && row < rows && column < columns ? a[row * columns + column] : 0;
    }
    UNROLLED for (uint i = 0; i < SHARE_OF(HELD); ++i) {
        if (ID(i) < HELD) {
            tile[ID(i) / TILE_COLUMNS * PITCH + ID(i) % TILE_COLUMNS] = held[i];
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    UNROLLED for (uint i = 0; i < SHARE_OF(OWNED); ++i) {
        const uint column = left + ID(i) / TILE_ROWS;
        const uint inTile = ID(i) % TILE_ROWS + SKEW - column * rows % (SKEW > 0 ? SKEW : 1);
        if (ID(i) < OWNED && column < columns && top + inTile < rows) {
            transposed[column * rows + top + inTile] = tile[inTile * PITCH + ID(i) / TILE_ROWS];
        }
    }
}
