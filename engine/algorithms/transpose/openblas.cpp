#include "algorithms/common/dense/openblas_blocks.h"
#include "algorithms/transpose/problem.h"
#include "core/base/rounding.h"
#include "found/host_variants.h"

namespace speedlab {
namespace {

class BlasTranspose : public BlockedBlasRun {
public:
    BlasTranspose(const Job& job, TransposeProblem& problem) : BlockedBlasRun(job), problem_(problem) {}

    void execute(Progress& progress) override {
        withReal(problem_.precision, [&]<typename T>(T) { compute<T>(progress); });
    }

private:
    template <typename T>
    void compute(Progress& progress) {
        const auto omatcopy = SPEEDLAB_BLAS(T, cblas_somatcopy, cblas_domatcopy);
        constexpr std::size_t side = 512;
        const std::size_t rows = problem_.a.rows;
        const std::size_t columns = problem_.a.columns;
        const std::size_t down = dividedUp(rows, side);
        T* a = problem_.a.values.as<T>().data();
        T* transposed = problem_.transposed.values.as<T>().data();
        parallelFor(down * dividedUp(columns, side), side * side, progress,
                    [&](std::size_t first, std::size_t last) {
                        for (std::size_t tile = first; tile < last; ++tile) {
                            const std::size_t top = tile % down * side;
                            const std::size_t left = tile / down * side;
                            omatcopy(CblasRowMajor, CblasTrans, static_cast<int>(std::min(side, rows - top)),
                                     static_cast<int>(std::min(side, columns - left)), 1,
                                     a + top * columns + left, static_cast<int>(columns),
                                     transposed + left * rows + top, static_cast<int>(rows));
                        }
                    });
    }

    TransposeProblem& problem_;
};

} // namespace

HostVariants transposeOpenblasVariants() {
    return {blockedBlasVariant<BlasTranspose, TransposeProblem>("transpose", "omatcopy")};
}

} // namespace speedlab
