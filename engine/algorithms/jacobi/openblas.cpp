#include "backends/host/runtime/openblas.h"
#include "algorithms/jacobi/steps.h"
#include "found/host_variants.h"

namespace speedlab {
namespace {

class OpenBlasJacobi : public OpenBlasRun {
public:
    OpenBlasJacobi(const Job& job, JacobiProblem& problem) : OpenBlasRun(job), problem_(problem) {}

    void execute(Progress& progress) override {
        const auto n = static_cast<int>(problem_.n);
        withReal(problem_.precision, [&]<typename T>(T) {
            const auto gemv = SPEEDLAB_BLAS(T, cblas_sgemv, cblas_dgemv);
            solveOnHost<T>(problem_, [&](const T* x, T* y) {
                gemv(CblasRowMajor, CblasNoTrans, n, n, 1, problem_.a.values.as<T>().data(), n, x, 1, 0, y,
                     1);
                progress();
            });
        });
    }

private:
    JacobiProblem& problem_;
};

} // namespace

HostVariants jacobiOpenblasVariants() {
    return {
        openBlasVariant("jacobi", "OpenBLAS's gemv at each step", runOf<OpenBlasJacobi, JacobiProblem>())};
}

} // namespace speedlab
