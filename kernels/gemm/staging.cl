// How a GPU's work-group brings its tiles of A and B into local memory: 16 bytes a load, and a step
// ahead. While one pair of tiles is multiplied, the next travels from global memory into registers,
// and then into the other half of a double buffer. So a step has one barrier, and nobody waits for
// memory.
//
// Macros  ALIGNED_A, ALIGNED_B, ALIGNED_C: that matrix's rows are made of whole, aligned, 16-byte
// chunks. Launch  3-D, work-groups of ITEMS x 1 x 1: n / TILE_N by m / TILE_M groups, rounded up,
// by the parts into which
//         k is split. Part p writes its own C, m rows further on.
#include "common/real.cl"

#if REAL_BYTES == 4
#define CHUNK 4
#else
#define CHUNK 2
#endif
typedef JOINED(REAL, CHUNK) chunk;
#define SPREAD(value, to) JOINED(vstore, CHUNK)(value, 0, to)
#define GATHERED(from) JOINED(vload, CHUNK)(0, from)

#define ITEMS (TILE_M / ITEM_M * (TILE_N / ITEM_N))
// A tile is TILE_K lines of its side's length. The padding spreads its columns over the memory
// banks.
#define PITCH(side) ((side) / CHUNK + 2)
#define CHUNKS_IN(side) ((side) * TILE_K / CHUNK)
#define SHARE_OF(side) ((CHUNKS_IN(side) + ITEMS - 1) / ITEMS)

// What is left of an operand, from the corner of the next tile on.
typedef struct {
    global const real* corner;
    int stride;
    int sideLeft;
    int depthLeft;
} Operand;

// `alongK`: the operand's rows in memory run along k. Beyond the edge lie zeros; a tile `inside`
// meets no edge.
INLINE void fetch(Operand* from, chunk* held, const int side, const bool alongK, const bool aligned,
                  const bool inside) {
    const uint perRow = (alongK ? TILE_K : side) / CHUNK;
    UNROLLED for (uint i = 0; i < SHARE_OF(side); ++i) {
        const uint id = (uint)get_local_id(0) + i * ITEMS;
        const int row = id / perRow;
        const int within = id % perRow * CHUNK;
        const bool exists = (CHUNKS_IN(side) % ITEMS == 0 || id < CHUNKS_IN(side)) &&
                            (inside || row < (alongK ? from->sideLeft : from->depthLeft));
        const int count = inside ? CHUNK : (alongK ? from->depthLeft : from->sideLeft) - within;
        global const real* source = from->corner + ((uint)row * from->stride + within);
        if (aligned) {
            held[i] = exists && count > 0 ? *(global const chunk*)source : (chunk)0;
        } else {
            real single[CHUNK];
            UNROLLED for (int e = 0; e < CHUNK; ++e) {
                single[e] = exists && e < count ? source[e] : 0;
            }
            held[i] = GATHERED(single);
        }
    }
    from->corner += alongK ? TILE_K : TILE_K * (size_t)from->stride;
    from->depthLeft -= TILE_K;
}

// A sum may take its terms in any order. In this one, items that transpose their chunks hit
// different banks.
INLINE uint lineOf(uint step) {
    return step % CHUNK * (TILE_K / CHUNK) + step / CHUNK;
}

INLINE void stash(const chunk* held, local chunk* tile, const int side, const bool alongK) {
    const uint perRow = (alongK ? TILE_K : side) / CHUNK;
    UNROLLED for (uint i = 0; i < SHARE_OF(side); ++i) {
        const uint id = (uint)get_local_id(0) + i * ITEMS;
        if (CHUNKS_IN(side) % ITEMS != 0 && id >= CHUNKS_IN(side)) {
            break;
        }
        if (alongK) {
            real single[CHUNK];
            SPREAD(held[i], single);
            UNROLLED for (int e = 0; e < CHUNK; ++e) {
                ((local real*)(tile + (e * perRow + id % perRow) * PITCH(side)))[id / perRow] =
                    single[e];
            }
        } else {
            tile[lineOf(id / perRow) * PITCH(side) + id % perRow] = held[i];
        }
    }
}

// A kernel says how its items multiply a pair of tiles, and where in the tile each of their sums
// belongs.
INLINE void multiplyTiles(local const chunk* tileA, local const chunk* tileB,
                          real sum[ITEM_M][ITEM_N]);
INLINE int rowOfSum(int i);
INLINE int columnOfSum(int j);

INLINE void storeChunk(const real* sum, real alpha, real beta, global real* to, int count) {
    if (ALIGNED_C && count > 0) {
        *(global chunk*)to =
            beta == 0 ? alpha * GATHERED(sum) : alpha * GATHERED(sum) + beta * *(global chunk*)to;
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
    const int stepsInPart = (k - 1) / TILE_K / (int)get_num_groups(2) + 1;
    const int start = get_group_id(2) * stepsInPart * TILE_K;
    const int steps = min(stepsInPart, (k - start + TILE_K - 1) / TILE_K);

    Operand restOfA = {a + aOffset + (TRANSPOSED_A ? start * aStride + top : top * aStride + start),
                       aStride, m - top, k - start};
    Operand restOfB = {b + bOffset +
                           (TRANSPOSED_B ? left * bStride + start : start * bStride + left),
                       bStride, n - left, k - start};
    chunk heldA[SHARE_OF(TILE_M)];
    chunk heldB[SHARE_OF(TILE_N)];
    real sum[ITEM_M][ITEM_N] = {{0}};

#define FETCH(inside)                                                 \
    fetch(&restOfA, heldA, TILE_M, !TRANSPOSED_A, ALIGNED_A, inside); \
    fetch(&restOfB, heldB, TILE_N, TRANSPOSED_B, ALIGNED_B, inside)
#define STEP(inside)                                       \
    stash(heldA, tilesA[step & 1], TILE_M, !TRANSPOSED_A); \
    stash(heldB, tilesB[step & 1], TILE_N, TRANSPOSED_B);  \
    barrier(CLK_LOCAL_MEM_FENCE);                          \
    FETCH(inside);                                         \
    multiplyTiles(tilesA[step & 1], tilesB[step & 1], sum)

    // Most steps are far from every edge, and get a loop of their own that tests for none.
    const int stepsInside = top + TILE_M <= m && left + TILE_N <= n ? steps - 2 : 0;
    int step = 0;
    FETCH(false);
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
