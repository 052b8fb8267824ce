#include "algorithms/jacobi/steps.h"
#include "found/host_variants.h"

namespace speedlab {
namespace {

template <typename T>
SPEEDLAB_VECTORISED void gemvRows(const T* a, const T* x, T* y, std::size_t n, std::size_t first,
                                  std::size_t last) {
    for (std::size_t i = first; i < last; ++i) {
        T sum = 0;
#pragma omp simd reduction(+ : sum)
        for (std::size_t j = 0; j < n; ++j) {
            sum += a[i * n + j] * x[j];
        }
        y[i] = sum;
    }
}

class JacobiLoops : public HostRun {
public:
    JacobiLoops(const Job& job, JacobiProblem& problem) : HostRun(job), problem_(problem) {}

    void execute(Progress& progress) override {
        const std::size_t n = problem_.n;
        withReal(problem_.precision, [&]<typename T>(T) {
            const T* a = problem_.a.values.as<T>().data();
            solveOnHost<T>(problem_, [&](const T* x, T* y) {
                parallelFor(n, n, progress, [&](std::size_t first, std::size_t last) {
                    vectorised<gemvRows<T>>(a, x, y, n, first, last);
                });
            });
        });
    }

private:
    JacobiProblem& problem_;
};

} // namespace

HostVariants jacobiHostVariants() {
    return loopVariants("jacobi", "a dot product for each row at each step",
                        runOf<JacobiLoops, JacobiProblem>());
}

} // namespace speedlab
