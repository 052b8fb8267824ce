#include "algorithms/bright_spots/problem.h"

#include "core/base/rounding.h"
#include "found/host_variants.h"

namespace speedlab {
namespace {

/// Marks the rows [first, last) and returns their windows. It goes up and to the left, keeping each column's
/// run of bright values in `heights`: a window starts where k columns in a row have runs of k.
template <typename T>
SPEEDLAB_VECTORISED std::uint64_t markRows(const T* a, Shape shape, T threshold, std::uint32_t k,
                                           std::uint32_t* __restrict heights, std::uint8_t* __restrict mask,
                                           std::size_t first, std::size_t last) {
    std::uint64_t windows = 0;
    for (std::size_t row = std::min(last + k - 1, shape.rows); row-- > first;) {
        for (std::size_t column = 0; column < shape.columns; ++column) {
            heights[column] = a[row * shape.columns + column] >= threshold ? heights[column] + 1 : 0;
        }
        std::uint32_t width = 0;
        for (std::size_t column = row < last ? shape.columns : 0; column-- > 0;) {
            width = (width + 1) & -static_cast<std::uint32_t>(heights[column] >= k);
            mask[row * shape.columns + column] = width >= k;
            windows += width >= k;
        }
    }
    return windows;
}

class BrightSpotsLoops : public HostRun {
public:
    BrightSpotsLoops(const Job& job, BrightSpotsProblem& problem) : HostRun(job), problem_(problem) {}

    void execute(Progress& progress) override {
        const Matrix& a = problem_.a;
        const std::size_t k = problem_.k;
        std::atomic<std::uint64_t> windows = 0;
        // A range reads k − 1 rows beyond its own, so it has k at least.
        parallelFor(dividedUp(a.rows, k), 4 * k * a.columns, progress,
                    [&](std::size_t first, std::size_t last) {
                        std::vector<std::uint32_t> heights(a.columns);
                        windows += withReal(problem_.precision, [&]<typename T>(T) {
                            return vectorised<markRows<T>>(
                                a.values.as<T>().data(), Shape{a.rows, a.columns},
                                static_cast<T>(problem_.threshold), static_cast<std::uint32_t>(k),
                                heights.data(), problem_.mask.data(), first * k, std::min(last * k, a.rows));
                        });
                    });
        problem_.count[0] = windows;
    }

private:
    BrightSpotsProblem& problem_;
};

} // namespace

HostVariants brightSpotsHostVariants() {
    return loopVariants("bright-spots", "run lengths down the columns, then along the rows",
                        runOf<BrightSpotsLoops, BrightSpotsProblem>());
}

} // namespace speedlab
