// How a GPU's work-group stages its tiles in local memory: with coalesced loads of 16-byte chunks,
// and double buffering. While one pair of tiles is multiplied, the next travels from global memory
// into registers, and then into the other buffer. So a step has one barrier, and hides the latency.
//
//                    TILE_N
//                   +------+
//                   |  B   | TILE_K      In local memory, both tiles are TILE_K lines,
//           TILE_K  +------+             one for each k: A's of TILE_M reals, B's of TILE_N.
//            +---+  +------+
//     TILE_M | A |  |  C   |             C's tile stays in registers,
//            +---+  +------+             ITEM_M x ITEM_N sums per work-item.
//
// Macros  ALIGNED_A, ALIGNED_B, ALIGNED_C: that matrix's rows are made of whole, aligned chunks.
// Launch  3-D, work-groups of ITEMS x 1 x 1: n / TILE_N by m / TILE_M of them, rounded up, by the
//         slices of split-K. Slice s writes its own C, s * m rows further on.
#include "common/real.cl"

// The reals in a chunk of 16 bytes.
#if REAL_BYTES == 4
#define CHUNK 4
#else
#define CHUNK 2
#endif
typedef JOINED(REAL, CHUNK) chunk;
#define STORE_CHUNK(value, to) JOINED(vstore, CHUNK)(value, 0, to)
#define LOAD_CHUNK(from) JOINED(vload, CHUNK)(0, from)

#define ITEMS (TILE_M / ITEM_M * (TILE_N / ITEM_N))
// The chunks from one line of a tile to the next. The padding avoids bank conflicts.
#define PITCH(side) ((side) / CHUNK + 2)
#define CHUNKS_IN(side) ((side) * TILE_K / CHUNK)
#define CHUNKS_PER_ITEM(side) ((CHUNKS_IN(side) + ITEMS - 1) / ITEMS)

// What is left of an operand, from the corner of the next tile on.
typedef struct {
    global const real* corner;
    int stride;
    int sideLeft;
    int depthLeft;
} Operand;

// Global memory to registers. With `alongK`, the operand's rows in memory run along k. Beyond the
// edge lie zeros; a tile that is `inside` meets no edge, and needs no bounds checks.
INLINE void loadTile(Operand* from, chunk* staged, const int side, const bool alongK,
                     const bool aligned, const bool inside) {
    const uint perRow = (alongK ? TILE_K : side) / CHUNK;
    UNROLLED for (uint i = 0; i < CHUNKS_PER_ITEM(side); ++i) {
        const uint id = (uint)get_local_id(0) + i * ITEMS;
        const int row = id / perRow;
        const int within = id % perRow * CHUNK;
        const bool exists = (CHUNKS_IN(side) % ITEMS == 0 || id < CHUNKS_IN(side)) &&
                            (inside || row < (alongK ? from->sideLeft : from->depthLeft));
        const int count = inside ? CHUNK : (alongK ? from->depthLeft : from->sideLeft) - within;
        global const real* source = from->corner + ((uint)row * from->stride + within);
        if (aligned) {
            staged[i] = exists && count > 0 ? *(global const chunk*)source : (chunk)0;
        } else {
            real reals[CHUNK];
            UNROLLED for (int e = 0; e < CHUNK; ++e) {
                reals[e] = exists && e < count ? source[e] : 0;
            }
            staged[i] = LOAD_CHUNK(reals);
        }
    }
    from->corner += alongK ? TILE_K : TILE_K * (size_t)from->stride;
    from->depthLeft -= TILE_K;
}

// The line of a tile that holds that k. A sum may take its terms in any order, and in this one the
// transposing stores below have no bank conflicts.
INLINE uint lineOf(uint step) {
    return step % CHUNK * (TILE_K / CHUNK) + step / CHUNK;
}

// Registers to local memory. Chunks that run along k are transposed on the way.
INLINE void storeTile(const chunk* staged, local chunk* tile, const int side, const bool alongK) {
    const uint perRow = (alongK ? TILE_K : side) / CHUNK;
    UNROLLED for (uint i = 0; i < CHUNKS_PER_ITEM(side); ++i) {
        const uint id = (uint)get_local_id(0) + i * ITEMS;
        if (CHUNKS_IN(side) % ITEMS != 0 && id >= CHUNKS_IN(side)) {
            break;
        }
        if (alongK) {
            real reals[CHUNK];
            STORE_CHUNK(staged[i], reals);
            UNROLLED for (int e = 0; e < CHUNK; ++e) {
                ((local real*)(tile + (e * perRow + id % perRow) * PITCH(side)))[id / perRow] =
                    reals[e];
            }
        } else {
            tile[lineOf(id / perRow) * PITCH(side) + id % perRow] = staged[i];
        }
    }
}

// Defined further on, for the CUDA cores or the tensor cores: how a pair of tiles is multiplied,
// and where in C's tile each of a work-item's sums belongs.
INLINE void multiplyTiles(local const chunk* tileA, local const chunk* tileB,
                          real sum[ITEM_M][ITEM_N]);
INLINE int rowOfSum(int i);
INLINE int columnOfSum(int j);

// C = alpha sum + beta C, for one chunk, or for `count` reals if that is fewer.
INLINE void storeChunk(const real* sum, real alpha, real beta, global real* to, int count) {
    if (ALIGNED_C && count > 0) {
        *(global chunk*)to = beta == 0 ? alpha * LOAD_CHUNK(sum)
                                       : alpha * LOAD_CHUNK(sum) + beta * *(global chunk*)to;
    }
    UNROLLED for (int e = 0; e < CHUNK; ++e) {
        if (!ALIGNED_C && e < count) {
            to[e] = beta == 0 ? alpha * sum[e] : alpha * sum[e] + beta * to[e];
        }
    }
}

kernel __attribute__((reqd_work_group_size(ITEMS, 1, 1))) void gemm(
    int m, int n, int k, real alpha, global const real* restrict a, int aOffset, int aStride,
    global const real* restrict b, int bOffset, int bStride, real beta, global real* c, int cOffset,
    int cStride) {
    local chunk tilesA[2][TILE_K * PITCH(TILE_M)];
    local chunk tilesB[2][TILE_K * PITCH(TILE_N)];
    const int left = get_group_id(0) * TILE_N;
    const int top = get_group_id(1) * TILE_M;
    const int stepsInSlice = (k - 1) / TILE_K / (int)get_num_groups(2) + 1;
    const int start = get_group_id(2) * stepsInSlice * TILE_K;
    const int steps = min(stepsInSlice, (k - start + TILE_K - 1) / TILE_K);

    a = a + aOffset + (TRANSPOSED_A ? start * aStride + top : top * aStride + start);
    Operand restOfA = {a, aStride, m - top, k - start};
    b = b + bOffset + (TRANSPOSED_B ? left * bStride + start : start * bStride + left);
    Operand restOfB = {b, bStride, n - left, k - start};
    chunk stagedA[CHUNKS_PER_ITEM(TILE_M)];
    chunk stagedB[CHUNKS_PER_ITEM(TILE_N)];
    real sum[ITEM_M][ITEM_N] = {{0}};

#define LOAD_TILES(inside)                                                 \
    loadTile(&restOfA, stagedA, TILE_M, !TRANSPOSED_A, ALIGNED_A, inside); \
    loadTile(&restOfB, stagedB, TILE_N, TRANSPOSED_B, ALIGNED_B, inside)
#define STEP(inside)                                             \
    storeTile(stagedA, tilesA[step & 1], TILE_M, !TRANSPOSED_A); \
    storeTile(stagedB, tilesB[step & 1], TILE_N, TRANSPOSED_B);  \
    barrier(CLK_LOCAL_MEM_FENCE);                                \
    LOAD_TILES(inside);                                          \
    multiplyTiles(tilesA[step & 1], tilesB[step & 1], sum)

    // Most steps are far from every edge, and get a loop of their own without bounds checks.
    const int stepsInside = top + TILE_M <= m && left + TILE_N <= n ? steps - 2 : 0;
    int step = 0;
    LOAD_TILES(false);
    for (; step < stepsInside; ++step) {
        STEP(true);
    }
    for (; step < steps; ++step) {
        STEP(false);
    }

    c += cOffset + get_group_id(2) * m * cStride;
    UNROLLED for (int i = 0; i < ITEM_M; ++i) {
        UNROLLED for (int j = 0; j < ITEM_N; j += CHUNK) {
            const int row = top + rowOfSum(i);
            const int column = left + columnOfSum(j);
            storeChunk(&sum[i][j], alpha, beta, c + ((size_t)row * cStride + column),
                       row < m ? n - column : 0);
        }
    }
}
