// NVIDIA's tensor cores, by inline PTX: each warp adds the product of two matrices of ones to four
// independent 16 x 8 tiles, again and again. Lane i starts at i mod 512, and gains the product's
// depth at each step.
//
// Entry   multiplyAdd(steps, factor, term, out). `factor` is 1, and `term` is not used.
// Macros  One of TENSOR_F16, TENSOR_TF32, TENSOR_F64 and TENSOR_INT8; ARCHITECTURE, 80 or more.
// Launch  1-D, in whole warps, a work-item for every 16 lanes.

#if defined(TENSOR_F64)
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
typedef double sum;
typedef double operand;
#define ONES 1.0
#if ARCHITECTURE >= 90
#define INSTRUCTIONS                                    \
    "mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 " \
    "{%0,%1,%2,%3}, {%4,%4}, {%4}, {%0,%1,%2,%3};"
#else
#define INSTRUCTIONS                                                                \
    "mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0,%1}, {%4}, {%4}, {%0,%1};" \
    "mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%2,%3}, {%4}, {%4}, {%2,%3};"
#endif
#define ADD_PRODUCT(d, a) \
    __asm__ volatile(INSTRUCTIONS : "+d"(d[0]), "+d"(d[1]), "+d"(d[2]), "+d"(d[3]) : "d"(a))

#else
typedef int operand;
#define REGISTERS " {%0,%1,%2,%3}, {%4,%4,%4,%4}, {%4,%4}, {%0,%1,%2,%3};"

#if defined(TENSOR_INT8)
typedef int sum;
#define ONES 0x01010101
#define ADD_PRODUCT(d, a)                                                        \
    __asm__ volatile("mma.sync.aligned.m16n8k32.row.col.s32.s8.s8.s32" REGISTERS \
                     : "+r"(d[0]), "+r"(d[1]), "+r"(d[2]), "+r"(d[3])            \
                     : "r"(a))
#else
typedef float sum;
#if defined(TENSOR_F16)
#define ONES 0x3c003c00
#define INSTRUCTION "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32"
#else
#define ONES 0x3f800000
#define INSTRUCTION "mma.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32"
#endif
#define ADD_PRODUCT(d, a)                                             \
    __asm__ volatile(INSTRUCTION REGISTERS                            \
                     : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3]) \
                     : "r"(a))
#endif
#endif

kernel void multiplyAdd(int steps, int factor, int term, global int* out) {
    const int first = get_global_id(0) * 16;
    const operand ones = factor * ONES;
    sum sums[4][4];
#pragma unroll
    for (int i = 0; i < 16; ++i) {
        sums[i / 4][i % 4] = (first + i) % 512;
    }
    for (int done = 0; done < steps; done += 16) {
#pragma unroll
        for (int i = 0; i < 4 * 16; ++i) {
            ADD_PRODUCT(sums[i % 4], ones);
        }
    }
#pragma unroll
    for (int i = 0; i < 16; ++i) {
        out[first + i] = (int)sums[i / 4][i % 4];
    }
}
