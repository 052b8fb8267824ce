#include "algorithms/histogram/problem.h"
#include "found/host_variants.h"

#include <algorithm>
#include <array>
#include <mutex>

namespace speedlab {
namespace {

/// Each range of pixels is counted into a private histogram, which is then added to the answer.
class HistogramLoops : public HostRun {
public:
    HistogramLoops(const Job& job, HistogramProblem& problem)
        : HostRun(job), pixels_(problem.image.pixels), totals_(problem.counts.values.as<std::uint32_t>()) {}

    void execute(Progress& progress) override {
        constexpr std::size_t channels = HistogramProblem::channels;
        std::ranges::fill(totals_, 0);
        std::mutex guard;
        parallelFor(pixels_.size(), channels, progress, [&](std::size_t first, std::size_t last) {
            std::array<std::uint32_t, HistogramProblem::bins> counts{};
            for (const Rgba pixel : std::span(pixels_.data() + first, last - first)) {
                ++counts[channels * pixel.r];
                ++counts[channels * pixel.g + 1];
                ++counts[channels * pixel.b + 2];
            }
            const std::scoped_lock lock(guard);
            std::ranges::transform(totals_, counts, totals_.begin(), std::plus());
        });
    }

private:
    Array<Rgba> pixels_;
    std::span<std::uint32_t> totals_;
};

} // namespace

HostVariants histogramHostVariants() {
    return loopVariants("histogram", "each pixel adds to three counts",
                        runOf<HistogramLoops, HistogramProblem>());
}

} // namespace speedlab
