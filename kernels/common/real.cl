// The type `real` and its vectors. Every program is built with the macros REAL (float, double or
// uint) and REAL_BYTES.
#ifndef COMMON_REAL
#define COMMON_REAL

#if REAL_BYTES == 8
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

#define JOINED_NOW(left, right) left##right
#define JOINED(left, right) JOINED_NOW(left, right)

typedef REAL real;
typedef JOINED(REAL, 2) real2;
typedef JOINED(REAL, 4) real4;
typedef JOINED(REAL, 8) real8;
typedef JOINED(REAL, 16) real16;

// With WIDTH (2, 4, 8 or 16) defined, `realv` is a SIMD vector of that many reals.
// LOAD and STORE need no alignment.
#ifdef WIDTH
typedef JOINED(REAL, WIDTH) realv;
#if defined(__x86_64__) || defined(__aarch64__)
// PoCL's vload reads pairs of elements, which its compiler does not always join again.
#define LOAD(from)                                               \
    (((const struct __attribute__((packed, may_alias)) {         \
         __typeof__(JOINED(vload, WIDTH)(0, from)) loadedVector; \
     }*)(size_t)(from))                                          \
         ->loadedVector)
#else
#define LOAD(from) JOINED(vload, WIDTH)(0, from)
#endif
#define STORE(value, to) JOINED(vstore, WIDTH)(value, 0, to)
#endif

// For functions whose constant arguments must fold away, and whose arrays must stay in registers.
#define INLINE static inline __attribute__((always_inline))

// A CPU's compiler takes ten times as long over a GPU's kernel that is unrolled, and gains nothing.
#if (defined(__x86_64__) || defined(__aarch64__)) && defined(CPU_SHAPE) && !CPU_SHAPE
#define UNROLLED
#else
#define UNROLLED _Pragma("unroll")
#endif

// The standard prefetch() does nothing on most CPU drivers.
#if defined(__x86_64__) || defined(__aarch64__)
#define PREFETCH(address) __builtin_prefetch((const void*)(size_t)(address))
#else
#define PREFETCH(address)
#endif

#endif
