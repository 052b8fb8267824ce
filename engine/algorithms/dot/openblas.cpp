#include "algorithms/common/dense/openblas_blocks.h"
#include "algorithms/dot/problem.h"
#include "found/host_variants.h"

namespace speedlab {
namespace {

class BlasDot : public BlockedBlasRun {
public:
    BlasDot(const Job& job, DotProblem& problem) : BlockedBlasRun(job), problem_(problem) {}

    void execute(Progress& progress) override {
        withReal(problem_.precision, [&]<typename T>(T) { compute<T>(progress); });
    }

private:
    template <typename T>
    void compute(Progress& progress) {
        const auto dot = SPEEDLAB_BLAS(T, cblas_sdot, cblas_ddot);
        const T* a = problem_.a.values.as<T>().data();
        const T* b = problem_.b.values.as<T>().data();
        std::atomic<double> total = 0;
        parallelFor(problem_.count, 2, progress, [&](std::size_t first, std::size_t last) {
            double sum = 0;
            forBlocks(first, last,
                      [&](std::size_t at, int length) { sum += dot(length, a + at, 1, b + at, 1); });
            total += sum;
        });
        problem_.dot.as<T>()[0] = static_cast<T>(total);
    }

    DotProblem& problem_;
};

} // namespace

HostVariants dotOpenblasVariants() {
    return {blockedBlasVariant<BlasDot, DotProblem>("dot", "dot")};
}

} // namespace speedlab
