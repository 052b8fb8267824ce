// On a GPU an item's sums are squares of CHUNK x CHUNK, spread evenly over the tile. For each line
// of the tiles it reads ITEM_M + ITEM_N reals, 16 bytes at a time, and makes ITEM_M x ITEM_N
// multiplications.

#define ACROSS (TILE_N / ITEM_N)
#define DOWN (TILE_M / ITEM_M)
// Items that run together form patches of 8 x 4, made of 2 x 2 squares. Local memory serves a
// 16-byte read twice as fast where such close neighbours want the same address.
#define PATCHED (ACROSS % 8 == 0 && DOWN % 4 == 0)

INLINE uint itemX(void) {
    const uint id = get_local_id(0);
    return PATCHED ? id / 32 * 8 % ACROSS + id / 2 % 8 : id % ACROSS;
}

INLINE uint itemY(void) {
    const uint id = get_local_id(0);
    return PATCHED ? id / 32 * 8 / ACROSS * 4 + id % 32 / 16 * 2 + id % 2 : id / ACROSS;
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
            SPREAD(tileA[line * PITCH(TILE_M) + i * DOWN], ofA + i * CHUNK);
        }
        UNROLLED for (int j = 0; j < ITEM_N / CHUNK; ++j) {
            SPREAD(tileB[line * PITCH(TILE_N) + j * ACROSS], ofB + j * CHUNK);
        }
        UNROLLED for (int i = 0; i < ITEM_M; ++i) {
            UNROLLED for (int j = 0; j < ITEM_N; ++j) {
                // To and fro, so that each product shares a factor with the last, and need not read
                // it again.
                const int column = i & 1 ? ITEM_N - 1 - j : j;
                sum[i][column] += ofA[i] * ofB[column];
            }
        }
    }
}
