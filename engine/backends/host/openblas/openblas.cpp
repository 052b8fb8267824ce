#include "backends/host/openblas/openblas.h"

#include "core/text.h"

#include <cstdlib>

namespace speedlab {
namespace {

/// OpenBLAS goes by the processor's model number, and gives a model that is newer than itself slow kernels.
/// Where there is AVX-512, the kernels for it are the fair ones, whatever the model.
void chooseCore() {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512vl") != 0) {
        ::setenv("OPENBLAS_CORETYPE", "SkylakeX", 0);
    } else if (__builtin_cpu_supports("avx2") != 0 && __builtin_cpu_supports("fma") != 0) {
        ::setenv("OPENBLAS_CORETYPE", __builtin_cpu_is("amd") != 0 ? "Zen" : "Haswell", 0);
    }
#endif
}

} // namespace

const SharedLibrary& openBlas() {
    static const SharedLibrary library = [] {
        chooseCore();
        return SharedLibrary("libopenblas.so.0");
    }();
    return library;
}

OpenBlasRun::OpenBlasRun(const Job& job) : HostRun(job) {
    if (job.task.precision == Precision::U32) {
        throw Unsupported("OpenBLAS has no integer routines");
    }
    SPEEDLAB_FUNCTION(openBlas(), openblas_set_num_threads)(threads());
    // "OpenBLAS 0.3.21 NO_LAPACKE DYNAMIC_ARCH ..."
    std::vector<std::string> words = split(SPEEDLAB_FUNCTION(openBlas(), openblas_get_config)(), ' ');
    words.resize(2);
    parameters["library"] = joined(words, " ");
    parameters["library_core"] = std::string(SPEEDLAB_FUNCTION(openBlas(), openblas_get_corename)());
}

HostVariant openBlasVariant(const std::string& algorithm, const std::string& idea,
                            const decltype(HostVariant::create)& create) {
    return {{"", algorithm, "library", idea, {}, {threadsParameter()}}, create, [] { openBlas(); }};
}

} // namespace speedlab
