// Tiling: a work-group copies a square tile of A and one of B into local memory, where each
// element serves TILE multiplications for one global load.
//
// Flaw    Still two loads for every multiplication, now from local memory. gemm/registers reuses
//         them by register blocking.
// Entry   gemm(m, n, k, a, b, c): A is m x k, B is k x n, and all are row-major.
// Macros  TILE, the side of a tile.
// Launch  2-D, n x m work-items, rounded up to work-groups of TILE by TILE.
#include "common/real.cl"

kernel void gemm(int m, int n, int k, global const real* a, global const real* b, global real* c) {
    local real tileA[TILE][TILE];
    local real tileB[TILE][TILE];
    const int column = get_global_id(0);
    const int row = get_global_id(1);
    const int x = get_local_id(0);
    const int y = get_local_id(1);

    real sum = 0;
    for (int start = 0; start < k; start += TILE) {
        // Each work-item loads one element of each tile. Beyond the edge lie zeros.
        tileA[y][x] = row < m && start + x < k ? a[row * k + start + x] : 0;
        tileB[y][x] = column < n && start + y < k ? b[(start + y) * n + column] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);

        for (int p = 0; p < TILE; ++p) {
            sum += tileA[y][p] * tileB[p][x];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (row < m && column < n) {
        c[row * n + column] = sum;
    }
}
