// On a GPU both the loads and the stores are coalesced, and all of a work-item's loads are in
// flight together. The tile's rows are padded to an odd length, so that reading a column has no
// bank conflicts. Successive tiles go down A, and so along the answer's rows.
//
// Macros  SKEW. Memory is written in sectors, and one that two work-groups both write is slow.
//         Unless SKEW is 0, each row of the answer is cut at multiples of SKEW reals in memory,
//         and a tile reads that many rows above its own.
#include "common/real.cl"

#define LOADED ((TILE_ROWS + SKEW) * TILE_COLUMNS)
#define STORED (TILE_ROWS * TILE_COLUMNS)
#define PER_ITEM(count) (((count) + ITEMS - 1) / ITEMS)
#define PITCH (TILE_COLUMNS | 1)
// The index in the tile of this work-item's element i. The % only tells the compiler its range.
#define ID(i) ((uint)get_local_id(0) % ITEMS + (i) * ITEMS)

kernel __attribute__((reqd_work_group_size(ITEMS, 1, 1))) void transpose(
    int rows, int columns, global const real* restrict a, global real* restrict transposed,
    int streaming) {
    local real tile[(TILE_ROWS + SKEW) * PITCH];
    const uint down = ((uint)rows + SKEW - 1) / TILE_ROWS + 1;
    // Rows above the first wrap round, and so count as beyond the last.
    const uint top = (uint)get_group_id(0) % down * TILE_ROWS - SKEW;
    const uint left = (uint)get_group_id(0) / down * TILE_COLUMNS;

    // 1. Rows of A, into registers.
    real loaded[PER_ITEM(LOADED)];
    UNROLLED for (uint i = 0; i < PER_ITEM(LOADED); ++i) {
        const uint row = top + ID(i) / TILE_COLUMNS;
        const uint column = left + ID(i) % TILE_COLUMNS;
        loaded[i] =
            ID(i) < LOADED && row < rows && column < columns ? a[row * columns + column] : 0;
    }
    // 2. Registers, into the tile.
    UNROLLED for (uint i = 0; i < PER_ITEM(LOADED); ++i) {
        if (ID(i) < LOADED) {
            tile[ID(i) / TILE_COLUMNS * PITCH + ID(i) % TILE_COLUMNS] = loaded[i];
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    // 3. Columns of the tile, into rows of the answer.
    UNROLLED for (uint i = 0; i < PER_ITEM(STORED); ++i) {
        const uint column = left + ID(i) / TILE_ROWS;
        const uint inTile = ID(i) % TILE_ROWS + SKEW - column * rows % (SKEW > 0 ? SKEW : 1);
        if (ID(i) < STORED && column < columns && top + inTile < rows) {
            transposed[column * rows + top + inTile] = tile[inTile * PITCH + ID(i) / TILE_ROWS];
        }
    }
}
