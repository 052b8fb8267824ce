#pragma once

#include "backends/host/runtime/host_run.h"
#include "core/system/shared_library.h"

#include <cblas.h>

#include <tuple>

namespace speedlab {

/// Loads it at the first call. Throws Unsupported.
const SharedLibrary& openBlas();

/// OpenBLAS's routine for the type T, looked up once: SPEEDLAB_BLAS(T, cblas_sgemm, cblas_dgemm)(...).
#define SPEEDLAB_BLAS(T, forFloat, forDouble)                                                                \
    [] {                                                                                                     \
        static const std::tuple routines{SPEEDLAB_FUNCTION(openBlas(), forFloat),                            \
                                         SPEEDLAB_FUNCTION(openBlas(), forDouble)};                          \
        return std::get<std::is_same_v<T, float> ? 0 : 1>(routines);                                         \
    }()

/// Gives OpenBLAS its threads, and records its version and the CPU model that its kernels were chosen
/// for.
class OpenBlasRun : public HostRun {
public:
    /// Throws Unsupported for u32.
    explicit OpenBlasRun(const Job& job);
};

/// The variant `library` of an algorithm.
HostVariant openBlasVariant(const std::string& algorithm, const std::string& idea,
                            const decltype(HostVariant::create)& create);

} // namespace speedlab
