// Register blocking: each work-item keeps ITEM x ITEM elements of C in registers, and reads only
// 2 ITEM values from local memory for ITEM * ITEM multiplications.
//
// Flaw    Latency is not hidden: nothing is multiplied while the next tiles load, one real at a
//         time. gemm/tuned has double buffering and vector loads.
// Entry   gemm(m, n, k, a, b, c): A is m x k, B is k x n, and all are row-major.
// Macros  TILE, the side of a work-group; ITEM, the side of a work-item's block of C.
// Launch  2-D, n / ITEM x m / ITEM work-items, rounded up to work-groups of TILE by TILE.
#include "common/real.cl"

#define BLOCK (TILE * ITEM)

kernel void gemm(int m, int n, int k, global const real* a, global const real* b, global real* c) {
    local real tileA[BLOCK][TILE];
    local real tileB[TILE][BLOCK];
    const int x = get_local_id(0);
    const int y = get_local_id(1);
    // A work-item's elements lie TILE apart, which keeps the accesses coalesced.
    const int column = get_group_id(0) * BLOCK + x;
    const int row = get_group_id(1) * BLOCK + y;

    real sum[ITEM][ITEM] = {{0}};
    for (int start = 0; start < k; start += TILE) {
        UNROLLED for (int i = 0; i < BLOCK; i += TILE) {
            tileA[y + i][x] = row + i < m && start + x < k ? a[(row + i) * k + start + x] : 0;
            tileB[y][x + i] = column + i < n && start + y < k ? b[(start + y) * n + column + i] : 0;
        }
        barrier(CLK_LOCAL_MEM_FENCE);

        UNROLLED for (int p = 0; p < TILE; ++p) {
            UNROLLED for (int i = 0; i < ITEM; ++i) {
                UNROLLED for (int j = 0; j < ITEM; ++j) {
                    sum[i][j] += tileA[y + i * TILE][p] * tileB[p][x + j * TILE];
                }
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }

    UNROLLED for (int i = 0; i < ITEM; ++i) {
        UNROLLED for (int j = 0; j < ITEM; ++j) {
            if (row + i * TILE < m && column + j * TILE < n) {
                c[(row + i * TILE) * n + column + j * TILE] = sum[i][j];
            }
        }
    }
}
