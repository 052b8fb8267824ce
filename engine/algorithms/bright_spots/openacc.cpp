#include "algorithms/bright_spots/problem.h"

#include "algorithms/common/dense/openacc_operations.h"
#include "found/openacc_variants.h"

namespace speedlab {
namespace {

/// Marks where k bright values in a row begin.
template <typename T>
void markRuns(const T* a, std::uint8_t* runs, std::size_t rows, std::size_t columns, std::size_t k,
              T threshold) {
#pragma acc parallel loop gang present(a[0 : rows * columns], runs[0 : rows * columns])
    for (std::size_t row = 0; row < rows; ++row) {
#pragma acc loop worker vector
        for (std::size_t column = 0; column < columns; ++column) {
            const std::size_t at = row * columns + column;
            bool bright = column + k <= columns;
            for (std::size_t step = 0; bright && step < k; ++step) {
                bright = a[at + step] >= threshold;
            }
            runs[at] = bright ? 1 : 0;
        }
    }
}

/// Marks where k runs lie below one another, among the elements [first, last), and counts those places.
std::uint64_t markWindows(const std::uint8_t* runs, std::uint8_t* mask, std::size_t count,
                          std::size_t columns, std::size_t k, std::size_t first, std::size_t last) {
    std::uint64_t windows = 0;
#pragma acc parallel loop gang worker vector num_gangs(reducingGangs) reduction(+ : windows)                 \
    present(runs[0 : count], mask[0 : count])
    for (std::size_t at = first; at < last; ++at) {
        bool bright = at + (k - 1) * columns < count;
        for (std::size_t step = 0; bright && step < k; ++step) {
            bright = runs[at + step * columns] != 0;
        }
        mask[at] = bright ? 1 : 0;
        windows += mask[at];
    }
    return windows;
}

class AccBrightSpots : public AccRun {
public:
    AccBrightSpots(const AccDevice& device, BrightSpotsProblem& problem)
        : AccRun(device), problem_(problem), runs_(problem.mask.size()) {
        input(problem.a.values.memory());
        output(problem.mask.memory());
        scratch(runs_.memory());
    }

    void execute(Progress& progress) override {
        const std::size_t columns = problem_.a.columns;
        const std::size_t k = problem_.k;
        withReal(problem_.precision, [&]<typename T>(T) {
            inBands(problem_.a.rows, columns * k, progress, [&](std::size_t first, std::size_t last) {
                markRuns(&problem_.a.values.as<T>()[first * columns], &runs_[first * columns], last - first,
                         columns, k, static_cast<T>(problem_.threshold));
            });
        });
        problem_.count[0] = 0;
        inBands(runs_.size(), k, progress, [&](std::size_t first, std::size_t last) {
            problem_.count[0] +=
                markWindows(runs_.data(), problem_.mask.data(), runs_.size(), columns, k, first, last);
        });
    }

private:
    BrightSpotsProblem& problem_;
    Array<std::uint8_t> runs_;
};

} // namespace

AccVariants brightSpotsOpenaccVariants() {
    return {{{.algorithm = "bright-spots",
              .name = "directives",
              .summary = "a parallel loop along the rows, then one down the columns"},
             runOf<AccBrightSpots, BrightSpotsProblem>()}};
}

} // namespace speedlab
