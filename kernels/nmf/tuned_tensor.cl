// On NVIDIA's tensor cores, in f32 by 3xTF32, which gemm/tensor explains. The products are long and
// their results small, so a work-group has one tile of 32 lines, with split-K among its warps. Then
// no two work-items need the same operand. Each loads its own straight into registers, with double
// buffering, and there is no barrier until the warps add up their tiles.
//
// Entry   productsForW, productsForH(lines, depth, rank, a, aStride, y, product)
//             give A Y or A'Y, and below it Y'Y.
//         update(lines, rank, x, product, next, partialSums, partialCount, explained, step)
//             writes the new X to `next`. recordResidual explains the partial sums.
//         Zeros pad `lines` and `depth` to multiples of 32, and `rank` to one of 32 * SQUARES.
// Macros  SQUARES, the squares of 32 x 32 in a tile.
// Launch  2-D, a work-group of 256 per tile: the result's rows by its columns.
#include "nmf/layout.cl"
#include "nmf/rule.cl"
#include "nmf/residual.cl"

// A work-item for each float4 of a square. A warp's work-items form 8 quads of 4 members.
#define ITEMS 256
#define WARPS 8
#define ID ((uint)get_local_id(0))
#define WARP (ID / 32)
#define QUAD (ID % 32 / 4)
#define MEMBER (ID % 4)

// A work-item's operands for a step of 16 along the depth: 4 depths from 4 MEMBER on, of 4 rows and
// columns from 4 QUAD on.
typedef struct {
    float left[4][4];
    float right[SQUARES][4][4];
} Step;

typedef struct {
    global const float* left;
    uint leftStride;
    global const float* right;
    uint rightStride;
} Operands;

// `alongDepth`: the left operand's rows in memory run along the depth.
INLINE void loadStep(Step* to, Operands from, uint start, const bool alongDepth) {
    const uint depth = start + 4 * MEMBER;
    UNROLLED for (uint i = 0; i < 4; ++i) {
        float four[4];
        const uint place = alongDepth ? (4 * QUAD + i) * from.leftStride + depth
                                      : (depth + i) * from.leftStride + 4 * QUAD;
        vstore4(*(global const float4*)(from.left + place), 0, four);
        UNROLLED for (uint j = 0; j < 4; ++j) {
            to->left[alongDepth ? j : i][alongDepth ? i : j] = four[j];
        }
        UNROLLED for (uint square = 0; square < SQUARES; ++square) {
            global const float* row = from.right + ((depth + i) * from.rightStride + 4 * QUAD);
            vstore4(*(global const float4*)(row + 32 * square), 0, to->right[square][i]);
        }
    }
}

// The number rounded to TF32, and the rest.
INLINE uint high(float x) {
    return (as_uint(x) + 0x1000) & 0xffffe000;
}

INLINE uint low(float x) {
    return as_uint(x - as_float(high(x)));
}

// For each of four fragments of 8 columns, partial += a fragment of 16 rows times it.
#define ADD_PRODUCTS(ofLeft, ofRight)                                                             \
    UNROLLED for (int at = 0; at < 4; at += 2) {                                                  \
        UNROLLED for (int j = 0; j < 4; ++j) {                                                    \
            __asm__("mma.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32 "                         \
                    "{%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"                       \
                    : "+f"(partial[j][0]), "+f"(partial[j][1]), "+f"(partial[j][2]),              \
                      "+f"(partial[j][3])                                                         \
                    : "r"(ofLeft(step->left[at][i])), "r"(ofLeft(step->left[at][i + 1])),         \
                      "r"(ofLeft(step->left[at + 1][i])), "r"(ofLeft(step->left[at + 1][i + 1])), \
                      "r"(ofRight(step->right[square][at][j])),                                   \
                      "r"(ofRight(step->right[square][at + 1][j])));                              \
        }                                                                                         \
    }

// A work-item's sums in a square are the rows from 4 QUAD on, by the columns from 8 MEMBER on.
INLINE void multiplyStep(const Step* step, float sums[SQUARES][4][8]) {
    UNROLLED for (int square = 0; square < SQUARES; ++square) {
        UNROLLED for (int i = 0; i < 4; i += 2) {
            float partial[4][4] = {{0}};
            ADD_PRODUCTS(low, high)
            ADD_PRODUCTS(high, low)
            ADD_PRODUCTS(high, high)
            UNROLLED for (int j = 0; j < 4; ++j) {
                UNROLLED for (int e = 0; e < 4; ++e) {
                    sums[square][i + e / 2][e % 2 * 4 + j] += partial[j][e];
                }
            }
        }
    }
}

// Gives each work-item a float4 of each square, at the place that placeOf() names.
INLINE void multiplyTile(Operands from, uint depth, const bool alongDepth, local float4* scratch,
                         float4 tile[SQUARES]) {
    // 1. Each warp multiplies its own slices of the depth.
    float sums[SQUARES][4][8] = {{{0}}};
    Step even;
    Step odd;
    if (32 * WARP < depth) {
        loadStep(&even, from, 32 * WARP, alongDepth);
    }
#pragma unroll 1
    for (uint start = 32 * WARP; start < depth; start += 32 * WARPS) {
        loadStep(&odd, from, start + 16, alongDepth);
        multiplyStep(&even, sums);
        loadStep(&even, from, min(start + 32 * WARPS, depth - 16), alongDepth);
        multiplyStep(&odd, sums);
    }

    // 2. The warps' partial sums are added up in local memory.
    UNROLLED for (int square = 0; square < SQUARES; ++square) {
        UNROLLED for (int i = 0; i < 8; ++i) {
            scratch[WARP * ITEMS + (4 * QUAD + i / 2) * 8 + 2 * MEMBER + i % 2] =
                vload4(i % 2, sums[square][i / 2]);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        tile[square] = 0;
        UNROLLED for (int warp = 0; warp < WARPS; ++warp) {
            tile[square] += scratch[warp * ITEMS + ID];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}

#define TOP ((uint)get_group_id(0) * 32)
#define LEFT ((uint)get_group_id(1) * 32 * SQUARES)

// This work-item's float4 of that square, within a matrix of `rank` columns.
INLINE uint placeOf(uint square, uint rank) {
    return ((TOP + ID / 8) * rank + LEFT) / 4 + 8 * square + ID % 8;
}

INLINE void products(uint lines, uint depth, uint rank, global const float* a, uint aStride,
                     const bool forW, global const float* y, global float4* product,
                     local float4* scratch) {
    // The tiles below A's lines are those of Y'Y.
    const bool ofA = TOP < lines;
    const Operands from = {ofA ? a + TOP * (forW ? aStride : 1) : y + (TOP - lines),
                           ofA ? aStride : rank, y + LEFT, rank};
    float4 tile[SQUARES];
    if (forW && ofA) {
        multiplyTile(from, depth, true, scratch, tile);
    } else {
        multiplyTile(from, depth, false, scratch, tile);
    }
    UNROLLED for (uint square = 0; square < SQUARES; ++square) {
        product[placeOf(square, rank)] = tile[square];
    }
}

kernel __attribute__((reqd_work_group_size(ITEMS, 1, 1))) void productsForW(
    int lines, int depth, int rank, global const float* restrict a, int aStride,
    global const float* restrict y, global float4* restrict product) {
    local float4 scratch[WARPS * ITEMS];
    products(lines, depth, rank, a, aStride, true, y, product, scratch);
}

kernel __attribute__((reqd_work_group_size(ITEMS, 1, 1))) void productsForH(
    int lines, int depth, int rank, global const float* restrict a, int aStride,
    global const float* restrict y, global float4* restrict product) {
    local float4 scratch[WARPS * ITEMS];
    products(lines, depth, rank, a, aStride, false, y, product, scratch);
}

kernel __attribute__((reqd_work_group_size(ITEMS, 1, 1))) void update(
    int lines, int rank, global const float* restrict x, global const float* restrict product,
    global float4* restrict next, global float* partialSums, int partialCount,
    global float* explained, int step) {
    local float4 scratch[WARPS * ITEMS];
    // denominator = X (Y'Y)
    float4 denominator[SQUARES];
    const Operands from = {x + TOP * rank, rank, product + lines * rank + LEFT, rank};
    multiplyTile(from, rank, true, scratch, denominator);
    float4 sums = 0;
    UNROLLED for (uint square = 0; square < SQUARES; ++square) {
        const float4 old = ((global const float4*)x)[placeOf(square, rank)];
        const float4 numerator = ((global const float4*)product)[placeOf(square, rank)];
        sums += EXPLAINED(old, numerator, denominator[square]);
        next[placeOf(square, rank)] = UPDATED(old, numerator, denominator[square]);
    }
    recordResidual((sums.x + sums.y) + (sums.z + sums.w), partialSums, partialCount,
                   explained + step, (local float*)scratch);
}
