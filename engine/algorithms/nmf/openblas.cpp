#include "backends/host/runtime/openblas.h"
#include "algorithms/nmf/host_nmf.h"
#include "found/host_variants.h"

namespace speedlab {
namespace {

class OpenBlasNmf : public OpenBlasRun, private HostNmf {
public:
    OpenBlasNmf(const Job& job, NmfProblem& nmf) : OpenBlasRun(job), HostNmf(nmf) {}

    void execute(Progress& progress) override { iterate(problem, progress); }

private:
    /// syrk finds one triangle, in half the operations.
    template <typename T>
    void multiplyByItself(const NmfProduct& product) const {
        const std::size_t side = product.n;
        T* gram = array<T>(product.result);
        SPEEDLAB_BLAS(T, cblas_ssyrk, cblas_dsyrk)
        (CblasRowMajor, CblasUpper, product.transposesLeft() ? CblasTrans : CblasNoTrans,
         static_cast<int>(side), static_cast<int>(product.k), 1, array<T>(product.left),
         static_cast<int>(product.leftStride()), 0, gram, static_cast<int>(side));
        for (std::size_t i = 0; i < side; ++i) {
            for (std::size_t j = 0; j < i; ++j) {
                gram[i * side + j] = gram[j * side + i];
            }
        }
    }

    void multiply(const NmfProduct& product) override {
        const auto n = static_cast<int>(product.n);
        withReal(problem.precision, [&]<typename T>(T) {
            if (product.left == product.right) {
                multiplyByItself<T>(product);
                return;
            }
            SPEEDLAB_BLAS(T, cblas_sgemm, cblas_dgemm)
            (CblasRowMajor, product.transposesLeft() ? CblasTrans : CblasNoTrans,
             product.transposesRight() ? CblasTrans : CblasNoTrans, static_cast<int>(product.m), n,
             static_cast<int>(product.k), 1, array<T>(product.left), static_cast<int>(product.leftStride()),
             array<T>(product.right), static_cast<int>(product.rightStride()), 0, array<T>(product.result),
             n);
        });
    }

    /// On this thread: OpenMP's would compete with OpenBLAS's, which spin between its calls.
    void update(NmfArray factor, std::size_t count, std::optional<std::size_t> step) override {
        record(step, updateRange(factor, 0, count));
    }
};

} // namespace

HostVariants nmfOpenblasVariants() {
    return {openBlasVariant("nmf", "OpenBLAS's gemm and syrk for the six products of a step",
                            runOf<OpenBlasNmf, NmfProblem>())};
}

} // namespace speedlab
