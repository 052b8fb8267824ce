// Multiply-adds in f16 and int32, and dot products of four int8, in independent chains. Lane i
// starts at i mod 512. Every 16th term is -14 times the others, so that f16 stays exact.
//
// Entry   multiplyAdd(steps, factor, term, out). Both are 1, but a dot product's `factor` is its
// weights. Macros  One of F16, INT32 and INT8; PTX, 1 for NVIDIA's own instructions, with a WIDTH
// of 4; WIDTH,
//         the lanes in a vector; CHAINS.
// Launch  1-D, a work-item for every CHAINS x WIDTH lanes.
#include "common/real.cl"

typedef JOINED(int, WIDTH) intv;

#if defined(F16) && PTX
// NVIDIA's driver lacks cl_khr_fp16. A register holds two halves.
typedef uint2 chain;

INLINE uint pairOf(int low, int high) {
    uint pair;
    __asm__("{.reg .f16 l, h; cvt.rn.f16.s32 l, %1; cvt.rn.f16.s32 h, %2; mov.b32 %0, {l, h};}"
            : "=r"(pair)
            : "r"(low), "r"(high));
    return pair;
}

INLINE int2 halvesOf(uint pair) {
    int low;
    int high;
    __asm__("{.reg .f16 l, h; mov.b32 {l, h}, %2; cvt.rzi.s32.f16 %0, l; cvt.rzi.s32.f16 %1, h;}"
            : "=r"(low), "=r"(high)
            : "r"(pair));
    return (int2)(low, high);
}

INLINE uint fused(uint x, uint factor, uint term) {
    uint result;
    __asm__("fma.rn.f16x2 %0, %1, %2, %3;" : "=r"(result) : "r"(x), "r"(factor), "r"(term));
    return result;
}

#define CHAIN_OF(v) (uint2)(pairOf((v).x, (v).y), pairOf((v).z, (v).w))
#define LANES_OF(v) (int4)(halvesOf((v).x), halvesOf((v).y))
#define NEXT(v, f, t) (uint2)(fused((v).x, (f).x, (t).x), fused((v).y, (f).x, (t).x))

#elif defined(F16)
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
typedef JOINED(half, WIDTH) chain;
#define CHAIN_OF(v) JOINED(convert_half, WIDTH)(v)
#define LANES_OF(v) JOINED(convert_int, WIDTH)(v)
#define NEXT(v, f, t) ((v) * (f) + (t))

#else
typedef intv chain;
#define CHAIN_OF(v) (v)
#define LANES_OF(v) (v)

#if defined(INT32)
#define NEXT(v, f, t) ((v) * (f) + (t))
#elif PTX
INLINE int dotted(int x, int weights) {
    int result;
    __asm__("dp4a.s32.s32 %0, %1, %2, %1;" : "=r"(result) : "r"(x), "r"(weights));
    return result;
}
#define NEXT(v, f, t) \
    (int4)(dotted((v).x, (f).x), dotted((v).y, (f).x), dotted((v).z, (f).x), dotted((v).w, (f).x))
#else
// Written out, for the compiler to fuse where the device has the instruction.
#define BYTE(v, k) ((v) << (24 - 8 * (k)) >> 24)
#define NEXT(v, f, t)                                                              \
    (BYTE(v, 0) * BYTE(f, 0) + BYTE(v, 1) * BYTE(f, 1) + BYTE(v, 2) * BYTE(f, 2) + \
     BYTE(v, 3) * BYTE(f, 3) + (v))
#endif
#endif

kernel void multiplyAdd(int steps, int factor, int term, global int* out) {
    const int first = get_global_id(0) * CHAINS * WIDTH;
#if defined(F16) && PTX
    // The bits of 1 and -14, twice. A half that the compiler sees copied becomes a swizzle, which
    // only one of the two pipes for f16 takes.
    const chain by = (uint)factor * 0x3c003c00u;
    const chain up = (uint)term * 0x3c003c00u;
    const chain down = (uint)term * 0xcb00cb00u;
#else
    const chain by = CHAIN_OF((intv)factor);
    const chain up = CHAIN_OF((intv)term);
    const chain down = CHAIN_OF((intv)(-14 * term));
#endif
    chain x[CHAINS];
    UNROLLED for (int c = 0; c < CHAINS; ++c) {
        int start[WIDTH];
        UNROLLED for (int lane = 0; lane < WIDTH; ++lane) {
            start[lane] = (first + c * WIDTH + lane) % 512;
        }
        const intv lanes = LOAD(start);
        x[c] = CHAIN_OF(lanes);
    }
    for (int done = 0; done < steps; done += 16) {
        UNROLLED for (int step = 0; step < 16; ++step) {
            const chain added = step < 15 ? up : down;
            UNROLLED for (int c = 0; c < CHAINS; ++c) {
                x[c] = NEXT(x[c], by, added);
            }
        }
    }
    UNROLLED for (int c = 0; c < CHAINS; ++c) {
        STORE(LANES_OF(x[c]), out + first + c * WIDTH);
    }
}
