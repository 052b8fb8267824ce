// On NVIDIA's tensor cores, in f32. The products are long and their results small, so a work-group
// has one tile of 32 lines, and its warps share the depth. Then no operand is needed by two items:
// each loads its own elements straight into registers, a step ahead, and there is no barrier until
// the warps add up their tiles. As in gemm/tensor, three products of split numbers give f32's
// accuracy, and ordinary additions sum the steps.
//
// Entry   productsForW, productsForH(lines, depth, rank, a, aStride, y, product): A Y or A'Y, and
// below it Y'Y.
//         update(lines, rank, x, product, next, parts, partsBefore, explained, step) writes the new
//         X to `next`. W's has partsBefore = 0, and leaves a part of the residual for each
//         work-group; H's sums that many. Zeros pad `lines` and `depth` to multiples of 32, and
//         `rank` to one of 32 * SQUARES.
// Macros  SQUARES, of 32 x 32 in a tile.
// Launch  2-D, a work-group of 256 for each tile: the result's rows by its columns.
#include "nmf/layout.cl"
#include "nmf/rule.cl"

// As many items as a square has vectors of results.
#define ITEMS 256
#define WARPS 8
#define ID ((uint)get_local_id(0))
#define WARP (ID / 32)
#define QUAD (ID % 32 / 4)
#define MEMBER (ID % 4)

// What an item holds of a step of 16: the depths from 4 MEMBER on, of the rows and columns from 4
// QUAD on.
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
INLINE void fetch(Step* to, Operands from, uint start, const bool alongDepth) {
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
            vstore4(*(global const float4*)(from.right +
                                            ((depth + i) * from.rightStride + 4 * QUAD) +
                                            32 * square),
                    0, to->right[square][i]);
        }
    }
}

// The number rounded to 11 bits, and the rest.
INLINE uint high(float x) {
    return (as_uint(x) + 0x1000) & 0xffffe000;
}

INLINE uint low(float x) {
    return as_uint(x - as_float(high(x)));
}

// For each of four fragments of 8 columns, part += a fragment of 16 rows times it.
#define ADD_PRODUCTS(ofLeft, ofRight)                                                                                      \
    UNROLLED for (int at = 0; at < 4; at += 2) {                                                                           \
        UNROLLED for (int j = 0; j < 4; ++j) {                                                                             \
            __asm__(                                                                                                       \
                "mma.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};" \
                : "+f"(part[j][0]), "+f"(part[j][1]), "+f"(part[j][2]), "+f"(part[j][3])                                   \
                : "r"(ofLeft(held->left[at][i])), "r"(ofLeft(held->left[at][i + 1])),                                      \
                  "r"(ofLeft(held->left[at + 1][i])), "r"(ofLeft(held->left[at + 1][i + 1])),                              \
                  "r"(ofRight(held->right[square][at][j])),                                                                \
                  "r"(ofRight(held->right[square][at + 1][j])));                                                           \
        }                                                                                                                  \
    }

// An item's sums in a square are the rows from 4 QUAD on, by the columns from 8 MEMBER on.
INLINE void multiplyStep(const Step* held, float sums[SQUARES][4][8]) {
    UNROLLED for (int square = 0; square < SQUARES; ++square) {
        UNROLLED for (int i = 0; i < 4; i += 2) {
            float part[4][4] = {{0}};
            ADD_PRODUCTS(low, high)
            ADD_PRODUCTS(high, low)
            ADD_PRODUCTS(high, high)
            UNROLLED for (int j = 0; j < 4; ++j) {
                UNROLLED for (int e = 0; e < 4; ++e) {
                    sums[square][i + e / 2][e % 2 * 4 + j] += part[j][e];
                }
            }
        }
    }
}

// Gives each item a vector of each square, at the place that placeOf() names.
INLINE void multiplyTile(Operands from, uint depth, const bool alongDepth, local float4* room,
                         float4 tile[SQUARES]) {
    float sums[SQUARES][4][8] = {{{0}}};
    Step even;
    Step odd;
    if (32 * WARP < depth) {
        fetch(&even, from, 32 * WARP, alongDepth);
    }
    _Pragma("unroll 1") for (uint start = 32 * WARP; start < depth; start += 32 * WARPS) {
        fetch(&odd, from, start + 16, alongDepth);
        multiplyStep(&even, sums);
        fetch(&even, from, min(start + 32 * WARPS, depth - 16), alongDepth);
        multiplyStep(&odd, sums);
    }

    UNROLLED for (int square = 0; square < SQUARES; ++square) {
        UNROLLED for (int i = 0; i < 8; ++i) {
            room[WARP * ITEMS + (4 * QUAD + i / 2) * 8 + 2 * MEMBER + i % 2] =
                vload4(i % 2, sums[square][i / 2]);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        tile[square] = 0;
        UNROLLED for (int warp = 0; warp < WARPS; ++warp) {
            tile[square] += room[warp * ITEMS + ID];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}

#define TOP ((uint)get_group_id(0) * 32)
#define LEFT ((uint)get_group_id(1) * 32 * SQUARES)

// In vectors, within a matrix of `rank` columns.
INLINE uint placeOf(uint square, uint rank) {
    return ((TOP + ID / 8) * rank + LEFT) / 4 + 8 * square + ID % 8;
}

INLINE void products(uint lines, uint depth, uint rank, global const float* a, uint aStride,
                     const bool forW, global const float* y, global float4* product,
                     local float4* room) {
    const bool ofA = TOP < lines;
    const Operands from = {ofA ? a + TOP * (forW ? aStride : 1) : y + (TOP - lines),
                           ofA ? aStride : rank, y + LEFT, rank};
    float4 tile[SQUARES];
    if (forW && ofA) {
        multiplyTile(from, depth, true, room, tile);
    } else {
        multiplyTile(from, depth, false, room, tile);
    }
    UNROLLED for (uint square = 0; square < SQUARES; ++square) {
        product[placeOf(square, rank)] = tile[square];
    }
}

kernel __attribute__((reqd_work_group_size(ITEMS, 1, 1))) void productsForW(
    int lines, int depth, int rank, global const float* restrict a, int aStride,
    global const float* restrict y, global float4* restrict product) {
    local float4 room[WARPS * ITEMS];
    products(lines, depth, rank, a, aStride, true, y, product, room);
}

kernel __attribute__((reqd_work_group_size(ITEMS, 1, 1))) void productsForH(
    int lines, int depth, int rank, global const float* restrict a, int aStride,
    global const float* restrict y, global float4* restrict product) {
    local float4 room[WARPS * ITEMS];
    products(lines, depth, rank, a, aStride, false, y, product, room);
}

kernel __attribute__((reqd_work_group_size(ITEMS, 1, 1))) void update(
    int lines, int rank, global const float* restrict x, global const float* restrict product,
    global float4* restrict next, global float* parts, int partsBefore, global float* explained,
    int step) {
    local float4 room[WARPS * ITEMS];
    float4 below[SQUARES];
    multiplyTile((Operands){x + TOP * rank, rank, product + lines * rank + LEFT, rank}, rank, true,
                 room, below);
    float4 sums = 0;
    UNROLLED for (uint square = 0; square < SQUARES; ++square) {
        const float4 old = ((global const float4*)x)[placeOf(square, rank)];
        const float4 above = ((global const float4*)product)[placeOf(square, rank)];
        sums += EXPLAINED(old, above, below[square]);
        next[placeOf(square, rank)] = UPDATED(old, above, below[square]);
    }
    recordResidual((sums.x + sums.y) + (sums.z + sums.w), parts, partsBefore, explained + step,
                   (local float*)room);
}
