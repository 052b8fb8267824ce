#include "algorithms/gemm/problem.h"

#include "backends/host/runtime/openblas.h"
#include "found/host_variants.h"

namespace speedlab {
namespace {

class OpenBlasGemm : public OpenBlasRun {
public:
    OpenBlasGemm(const Job& job, GemmProblem& problem) : OpenBlasRun(job), problem_(problem) {}

    void execute(Progress& /*progress*/) override {
        const auto m = static_cast<int>(problem_.m);
        const auto n = static_cast<int>(problem_.n);
        const auto k = static_cast<int>(problem_.k);
        withReal(problem_.precision, [&]<typename T>(T) {
            SPEEDLAB_BLAS(T, cblas_sgemm, cblas_dgemm)
            (CblasRowMajor, CblasNoTrans, CblasNoTrans, m, n, k, 1, problem_.a.values.as<T>().data(), k,
             problem_.b.values.as<T>().data(), n, 0, problem_.c.values.as<T>().data(), n);
        });
    }

private:
    GemmProblem& problem_;
};

} // namespace

HostVariants gemmOpenblasVariants() {
    return {openBlasVariant("gemm", "OpenBLAS's gemm", runOf<OpenBlasGemm, GemmProblem>())};
}

} // namespace speedlab
