// On a GPU all of an item's loads are in flight together. A tile's rows are padded to an odd length, so that the
// elements of a column lie in different memory banks. Successive tiles go down A, and so along the answer's rows.
#include "common/real.cl"

#define AREA (TILE_ROWS * TILE_COLUMNS)
#define SHARE ((AREA + ITEMS - 1) / ITEMS)
#define PITCH (TILE_COLUMNS | 1)

INLINE void turnTile(uint rows, uint columns, global const real* restrict from, global real* restrict to,
                     local real* tile, const uint height, const uint width) {
    real held[SHARE];
    UNROLLED for (uint i = 0; i < SHARE; ++i) {
        const uint id = (uint)get_local_id(0) % ITEMS + i * ITEMS;
        const bool exists = id / TILE_COLUMNS < height && id % TILE_COLUMNS < width;
        held[i] = exists ? from[id / TILE_COLUMNS * columns + id % TILE_COLUMNS] : 0;
    }
    UNROLLED for (uint i = 0; i < SHARE; ++i) {
        const uint id = (uint)get_local_id(0) % ITEMS + i * ITEMS;
        if (id < AREA) {
            tile[id / TILE_COLUMNS * PITCH + id % TILE_COLUMNS] = held[i];
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    UNROLLED for (uint i = 0; i < SHARE; ++i) {
        const uint id = (uint)get_local_id(0) % ITEMS + i * ITEMS;
        if (id / TILE_ROWS < width && id % TILE_ROWS < height) {
            to[id / TILE_ROWS * rows + id % TILE_ROWS] = tile[id % TILE_ROWS * PITCH + id / TILE_ROWS];
        }
    }
}

kernel __attribute__((reqd_work_group_size(ITEMS, 1, 1)))
void transpose(int rows, int columns, global const real* restrict a, global real* restrict transposed, int streaming) {
    local real tile[TILE_ROWS * PITCH];
#ifdef ACROSS
    const uint across = (uint)(columns - 1) / TILE_COLUMNS + 1;
    const uint top = (uint)get_group_id(0) / across * TILE_ROWS;
    const uint left = (uint)get_group_id(0) % across * TILE_COLUMNS;
#else
    const uint down = (uint)(rows - 1) / TILE_ROWS + 1;
    const uint top = (uint)get_group_id(0) % down * TILE_ROWS;
    const uint left = (uint)get_group_id(0) / down * TILE_COLUMNS;
#endif
    turnTile(rows, columns, a + (top * columns + left), transposed + (left * rows + top), tile,
             min((uint)TILE_ROWS, rows - top), min((uint)TILE_COLUMNS, columns - left));
}
