// On a CPU a work-group is one item on one core, and its "local memory" is a buffer that stays in the L2 cache.
// The item packs a block of B there, in the order in which it will be read, and slides the rows of A past it.
//
//            TILE_N                  A row of a panel is ITEM_N reals, in vector registers.
//         +----+----+                Each step multiplies it by ITEM_M numbers of A, and adds
//  TILE_K |    |    |  B, packed     to ITEM_M x ITEM_N sums that never leave the registers.
//         +----+----+
//         ITEM_N
//
// Macros  WIDTH, the reals in a vector.
// Launch  2-D, work-groups of one item: n / TILE_N across, rounded up, and any number down, which share the rows.
#include "common/real.cl"

#define VECTORS (ITEM_N / WIDTH)
// A transposed A is copied in strips of this many rows, so that its cache lines are used whole.
#define STRIP (8 * ITEM_M)

// Where the vector at that step and column of the block lies in the packed buffer.
INLINE int packedIndex(int step, int column) {
    return (column / ITEM_N * TILE_K + step) * VECTORS + column % ITEM_N / WIDTH;
}

// Columns beyond the edge repeat the last one.
INLINE void packB(local realv* packed, global const real* b, int stride, int depth, int columns) {
    const int whole = TRANSPOSED_B ? 0 : columns / WIDTH * WIDTH;
    for (int step = 0; step < depth; ++step) {
        for (int column = 0; column < whole; column += WIDTH) {
            PREFETCH(b + (size_t)(step + 8) * stride + column);
            packed[packedIndex(step, column)] = LOAD(b + step * stride + column);
        }
    }
    for (int column = whole; column < columns; column += WIDTH) {
        for (int step = 0; step < depth; ++step) {
            real lanes[WIDTH];
            UNROLLED for (int lane = 0; lane < WIDTH; ++lane) {
                const int j = min(column + lane, columns - 1);
                lanes[lane] = b[TRANSPOSED_B ? j * stride + step : step * stride + j];
            }
            packed[packedIndex(step, column)] = LOAD(lanes);
        }
    }
}

#if TRANSPOSED_A
#define A_SPACE local
#define A_STEP STRIP
#else
#define A_SPACE global
#define A_STEP 1
#endif

// Pieces of rows are too short for the hardware to fetch them ahead, so each panel asks for its share of the next.
INLINE void prefetchRows(global const real* a, size_t stride, int column) {
    for (int step = column * TILE_K / TILE_N; step < (column + ITEM_N) * TILE_K / TILE_N; step += 64 / REAL_BYTES) {
        UNROLLED for (int i = 0; i < ITEM_M; ++i) {
            PREFETCH(a + i * stride + step);
        }
    }
}

// The heart: ITEM_M rows by `vectors` vectors of C. Rows beyond the edge repeat the last one, and are not stored.
INLINE void multiplyTile(A_SPACE const real* a, int aStride, local const realv* panel, int depth, const int vectors,
                         real alpha, real beta, global real* c, int cStride, int rows, int columns) {
    A_SPACE const real* rowOfA[ITEM_M];
    realv sum[ITEM_M][VECTORS];
    UNROLLED for (int i = 0; i < ITEM_M; ++i) {
        rowOfA[i] = a + min(i, rows - 1) * aStride;
        UNROLLED for (int j = 0; j < vectors; ++j) {
            PREFETCH(c + (size_t)i * cStride + j * WIDTH);
            sum[i][j] = 0;
        }
    }

    _Pragma("unroll 2") for (long step = 0; step < depth; ++step) {
        UNROLLED for (int i = 0; i < ITEM_M; ++i) {
            // With an index in place of this pointer, PoCL works out the row's address again at every step.
            const real factor = *rowOfA[i];
            rowOfA[i] += A_STEP;
            UNROLLED for (int j = 0; j < vectors; ++j) {
                sum[i][j] += factor * panel[step * VECTORS + j];
            }
        }
    }

    if (rows >= ITEM_M && columns >= vectors * WIDTH) {
        UNROLLED for (int i = 0; i < ITEM_M; ++i) {
            UNROLLED for (int j = 0; j < vectors; ++j) {
                global real* to = c + i * cStride + j * WIDTH;
                STORE(beta == 0 ? alpha * sum[i][j] : alpha * sum[i][j] + beta * LOAD(to), to);
            }
        }
        return;
    }
    real edge[ITEM_M][ITEM_N];
    UNROLLED for (int i = 0; i < ITEM_M; ++i) {
        UNROLLED for (int j = 0; j < vectors; ++j) {
            STORE(alpha * sum[i][j], &edge[i][j * WIDTH]);
        }
    }
    for (int i = 0; i < min(rows, ITEM_M); ++i) {
        for (int j = 0; j < min(columns, vectors * WIDTH); ++j) {
            c[i * cStride + j] = beta == 0 ? edge[i][j] : edge[i][j] + beta * c[i * cStride + j];
        }
    }
}

kernel void gemm(int m, int n, int k, real alpha, global const real* a, int aOffset, int aStride,
                 global const real* b, int bOffset, int bStride, real beta, global real* c, int cOffset, int cStride) {
    local realv packed[TILE_K * TILE_N / WIDTH];
#if TRANSPOSED_A
    local real strip[TILE_K * STRIP];
#endif
    const long tiles = (m - 1) / ITEM_M + 1;
    const int top = tiles * get_group_id(1) / get_num_groups(1) * ITEM_M;
    const int bottom = min((long)m, (long)(tiles * (get_group_id(1) + 1) / get_num_groups(1)) * ITEM_M);
    const int left = get_group_id(0) * TILE_N;
    const int columns = min(TILE_N, n - left);

    for (int start = 0; start < k; start += TILE_K, beta = 1) {
        const int depth = min(TILE_K, k - start);
        packB(packed, b + bOffset + (TRANSPOSED_B ? left * bStride + start : start * bStride + left), bStride, depth, columns);

        for (int row = top; row < bottom; row += ITEM_M) {
#if TRANSPOSED_A
            for (int step = 0; step < depth && (row - top) % STRIP == 0; ++step) {
                for (int i = 0; i < min(STRIP, bottom - row); ++i) {
                    strip[step * STRIP + i] = a[aOffset + (start + step) * aStride + row + i];
                }
            }
            local const real* rowsOfA = strip + (row - top) % STRIP;
#else
            global const real* rowsOfA = a + aOffset + row * aStride + start;
#endif
            const int rowStride = TRANSPOSED_A ? 1 : aStride;
            global real* rowsOfC = c + cOffset + row * cStride + left;
            int column = 0;
            for (; column + ITEM_N - WIDTH < columns; column += ITEM_N) {
#if !TRANSPOSED_A
                prefetchRows(rowsOfA + (size_t)ITEM_M * aStride, aStride, column);
#endif
                multiplyTile(rowsOfA, rowStride, packed + packedIndex(0, column), depth, VECTORS, alpha, beta,
                             rowsOfC + column, cStride, bottom - row, columns - column);
            }
            for (; column < columns; column += WIDTH) {
                multiplyTile(rowsOfA, rowStride, packed + packedIndex(0, column), depth, 1, alpha, beta,
                             rowsOfC + column, cStride, bottom - row, columns - column);
            }
        }
    }
}
