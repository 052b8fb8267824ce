// Streaming loads and stores, for data that is used once and so should be evicted from the caches
// first. OpenCL C has no such hint, and NVIDIA's PTX has: the cache operator .cs.
//
// Macros  PTX (0 or 1): inline PTX may be used. Without it, these are ordinary accesses.
#ifndef COMMON_ONCE
#define COMMON_ONCE
#include "common/real.cl"

#if PTX
#if REAL_BYTES == 8
#define PTX_REAL "f64"
#define PTX_REGISTER "d"
#else
#define PTX_REAL "f32"
#define PTX_REGISTER "f"
#endif

INLINE real realOnce(global const real* address) {
    real value;
    __asm__("ld.global.cs." PTX_REAL " %0, [%1];" : "=" PTX_REGISTER(value) : "l"(address));
    return value;
}

INLINE uint intOnce(global const int* address) {
    uint value;
    __asm__("ld.global.cs.u32 %0, [%1];" : "=r"(value) : "l"(address));
    return value;
}

INLINE uint ushortOnce(global const ushort* address) {
    uint value;
    __asm__("ld.global.cs.u16 %0, [%1];" : "=r"(value) : "l"(address));
    return value;
}

INLINE void storeOnce(real value, global real* address) {
    __asm__ volatile("st.global.cs." PTX_REAL " [%1], %0;" : : PTX_REGISTER(value), "l"(address));
}
#else
#define realOnce(address) (*(address))
#define intOnce(address) (*(address))
#define ushortOnce(address) (*(address))
#define storeOnce(value, address) (*(address) = (value))
#endif

#endif
