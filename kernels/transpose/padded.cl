// Each row of the tile has one unused element at its end. A column's elements then lie TILE + 1
// apart, each in another bank, and a warp reads them at once.
//
// Flaw    Latency: a work-item has few loads in flight. transpose/tuned overlaps many.
// Entry   transpose(rows, columns, a, transposed): A is rows x columns.
// Macros  TILE, the side of a tile.
// Launch  2-D, a work-group for each tile. It is TILE wide and `group-y` high.
#include "common/real.cl"

kernel void transpose(int rows, int columns, global const real* a, global real* transposed) {
    local real tile[TILE][TILE + 1];
    const uint top = get_group_id(1) * TILE;
    const uint left = get_group_id(0) * TILE;
    const uint x = get_local_id(0);

    for (uint y = get_local_id(1); y < TILE; y += get_local_size(1)) {
        if (top + y < rows && left + x < columns) {
            tile[y][x] = a[(top + y) * columns + left + x];
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    // A column of the tile becomes a row of the answer.
    for (uint y = get_local_id(1); y < TILE; y += get_local_size(1)) {
        if (left + y < columns && top + x < rows) {
            transposed[(left + y) * rows + top + x] = tile[x][y];
        }
    }
}
