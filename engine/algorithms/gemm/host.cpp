#include "algorithms/gemm/problem.h"

#include "found/host_variants.h"

#include <algorithm>

namespace speedlab {
namespace {

/// cᵢⱼ = Σₚ aᵢₚ bₚⱼ. With j innermost, B and C are read along their rows and the compiler can use SIMD.
template <typename T>
SPEEDLAB_VECTORISED void gemmRows(const T* a, const T* b, T* __restrict c, std::size_t n, std::size_t k,
                                  std::size_t first, std::size_t last) {
    for (std::size_t i = first; i < last; ++i) {
        std::fill_n(c + i * n, n, T{0});
        for (std::size_t p = 0; p < k; ++p) {
            for (std::size_t j = 0; j < n; ++j) {
                c[i * n + j] += a[i * k + p] * b[p * n + j];
            }
        }
    }
}

class GemmLoops : public HostRun {
public:
    GemmLoops(const Job& job, GemmProblem& problem) : HostRun(job), problem_(problem) {}

    void execute(Progress& progress) override {
        withType(problem_.precision, [&]<typename T>(T) {
            parallelFor(problem_.m, problem_.n * problem_.k, progress,
                        [this](std::size_t first, std::size_t last) {
                            vectorised<gemmRows<T>>(
                                problem_.a.values.as<T>().data(), problem_.b.values.as<T>().data(),
                                problem_.c.values.as<T>().data(), problem_.n, problem_.k, first, last);
                        });
        });
    }

private:
    GemmProblem& problem_;
};

} // namespace

HostVariants gemmHostVariants() {
    return loopVariants("gemm", "three nested loops, the innermost along a row",
                        runOf<GemmLoops, GemmProblem>());
}

} // namespace speedlab
