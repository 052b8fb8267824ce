// On a GPU a work-item's sums are squares of CHUNK x CHUNK, spread evenly over the tile. For each
// line of the tiles it reads ITEM_M + ITEM_N reals, a chunk at a time, and adds their outer product
// to its ITEM_M x ITEM_N sums.

// The work-items across and down a tile.
#define ACROSS (TILE_N / ITEM_N)
#define DOWN (TILE_M / ITEM_M)
// Warp tiling: a warp covers 8 x 4 work-items, in squares of 2 x 2. Local memory serves a 16-byte
// read twice as fast where adjacent lanes want the same address, which it broadcasts.
#define WARP_TILED (ACROSS % 8 == 0 && DOWN % 4 == 0)

INLINE uint itemX(void) {
    const uint id = get_local_id(0);
    return WARP_TILED ? id / 32 * 8 % ACROSS + id / 2 % 8 : id % ACROSS;
}

INLINE uint itemY(void) {
    const uint id = get_local_id(0);
    return WARP_TILED ? id / 32 * 8 / ACROSS * 4 + id % 32 / 16 * 2 + id % 2 : id / ACROSS;
}

INLINE int rowOfSum(int i) {
    return (i / CHUNK * DOWN + itemY()) * CHUNK + i % CHUNK;
}

INLINE int columnOfSum(int j) {
    return (j / CHUNK * ACROSS + itemX()) * CHUNK + j % CHUNK;
}

INLINE void multiplyTiles(local const chunk* tileA, local const chunk* tileB,
                          real sum[ITEM_M][ITEM_N]) {
    tileA += itemY();
    tileB += itemX();
    UNROLLED for (int line = 0; line < TILE_K; ++line) {
        real ofA[ITEM_M];
        real ofB[ITEM_N];
        UNROLLED for (int i = 0; i < ITEM_M / CHUNK; ++i) {
            STORE_CHUNK(tileA[line * PITCH(TILE_M) + i * DOWN], ofA + i * CHUNK);
        }
        UNROLLED for (int j = 0; j < ITEM_N / CHUNK; ++j) {
            STORE_CHUNK(tileB[line * PITCH(TILE_N) + j * ACROSS], ofB + j * CHUNK);
        }
        UNROLLED for (int i = 0; i < ITEM_M; ++i) {
            UNROLLED for (int j = 0; j < ITEM_N; ++j) {
                // In serpentine order, each product reuses a register operand of the last.
                const int column = i & 1 ? ITEM_N - 1 - j : j;
                sum[i][column] += ofA[i] * ofB[column];
            }
        }
    }
}
