#include "core/base/vectorised.h"

namespace speedlab {

#ifdef __x86_64__

Simd machineSimd() {
    static const Simd widest = [] {
        if (!(__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
              __builtin_cpu_supports("bmi2"))) {
            return Simd::Baseline;
        }
        // Every CPU with these two has AVX-512 F, CD and DQ as well.
        return __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") ? Simd::Avx512
                                                                                        : Simd::Avx2;
    }();
    return widest;
}

std::string_view nameOf(Simd simd) {
    switch (simd) {
    case Simd::Avx512:
        return "avx512";
    case Simd::Avx2:
        return "avx2";
    case Simd::Baseline:
        break;
    }
    return "sse2";
}

#else

Simd machineSimd() {
    return Simd::Baseline;
}

std::string_view nameOf(Simd /*simd*/) {
    return "baseline";
}

#endif

} // namespace speedlab
