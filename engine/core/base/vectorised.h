#pragma once

#include <string_view>

/// Loops that get the machine's vector width, whatever CPU the build was for. A function is marked
/// SPEEDLAB_VECTORISED and called as vectorised<function>(arguments...). It is compiled into one caller for
/// each instruction set, which works alike in GCC and Clang; `target_clones` does not.
#define SPEEDLAB_VECTORISED [[gnu::always_inline, gnu::flatten]] inline

namespace speedlab {

enum class Simd { Baseline, Avx2, Avx512 };

/// The widest that this CPU and its system offer.
Simd machineSimd();
/// "avx512", "avx2", "sse2", or "baseline" on other architectures.
std::string_view nameOf(Simd simd);

#ifdef __x86_64__
template <auto Function, typename... Arguments>
[[gnu::target("avx2,fma,bmi,bmi2"), gnu::flatten]] auto withAvx2(const Arguments&... arguments) {
    return Function(arguments...);
}

template <auto Function, typename... Arguments>
[[gnu::target("avx512f,avx512vl,avx512bw,avx512dq,avx512cd,avx2,fma,bmi,bmi2"), gnu::flatten]] auto
withAvx512(const Arguments&... arguments) {
    return Function(arguments...);
}
#endif

template <auto Function, typename... Arguments>
auto vectorised(const Arguments&... arguments) {
#ifdef __x86_64__
    switch (machineSimd()) {
    case Simd::Avx512:
        return withAvx512<Function>(arguments...);
    case Simd::Avx2:
        return withAvx2<Function>(arguments...);
    case Simd::Baseline:
        break;
    }
#endif
    return Function(arguments...);
}

} // namespace speedlab
