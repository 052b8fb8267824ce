#include "algorithms/common/dense/openblas_blocks.h"
#include "algorithms/norm/problem.h"
#include "found/host_variants.h"

#include <mutex>

namespace speedlab {
namespace {

/// LAPACK's lange is a plain loop on one thread.
class BlasNorm : public BlockedBlasRun {
public:
    BlasNorm(const Job& job, NormProblem& problem) : BlockedBlasRun(job), problem_(problem) {}

    void execute(Progress& progress) override {
        withReal(problem_.precision, [&]<typename T>(T) { compute<T>(progress); });
    }

private:
    template <typename T>
    void compute(Progress& progress) {
        const auto asum = SPEEDLAB_BLAS(T, cblas_sasum, cblas_dasum);
        const T* a = problem_.a.values.as<T>().data();
        const std::size_t columns = problem_.a.columns;
        double norm = 0;
        std::mutex guard;
        parallelFor(problem_.a.rows, columns, progress, [&](std::size_t first, std::size_t last) {
            double largest = 0;
            for (std::size_t row = first; row < last; ++row) {
                double sum = 0;
                forBlocks(row * columns, (row + 1) * columns,
                          [&](std::size_t at, int length) { sum += asum(length, a + at, 1); });
                largest = std::max(largest, sum);
            }
            const std::scoped_lock lock(guard);
            norm = std::max(norm, largest);
        });
        problem_.norm.as<T>()[0] = static_cast<T>(norm);
    }

    NormProblem& problem_;
};

} // namespace

HostVariants normOpenblasVariants() {
    return {blockedBlasVariant<BlasNorm, NormProblem>("norm", "asum")};
}

} // namespace speedlab
