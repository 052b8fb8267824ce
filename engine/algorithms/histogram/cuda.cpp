#include "algorithms/common/cub/cuda_cub_run.h"
#include "algorithms/histogram/cuda_kernels.h"
#include "algorithms/histogram/problem.h"
#include "found/cuda_variants.h"
#include "problem/random.h"

namespace speedlab {
namespace {

class CubHistogram : public CubRun {
public:
    CubHistogram(const CudaJob& context, HistogramProblem& problem)
        : CubRun(context), problem_(problem), pixels_(input(problem.image.pixels.memory())),
          counts_(output(byChannel_.values.memory())) {
        prepareCub();
    }

    void poison() override {
        speedlab::poison(byChannel_.values);
        CudaRun::poison();
    }

    void deliver() override {
        CudaRun::deliver();
        const auto counts = problem_.counts.values.as<std::uint32_t>();
        for (std::size_t bin = 0; bin < counts.size(); ++bin) {
            counts[bin] =
                static_cast<std::uint32_t>(byChannel_.at(bin % byChannel_.rows, bin / byChannel_.rows));
        }
    }

private:
    cudaError_t callCub(void* workspace, std::size_t& bytes) const override {
        return cubHistogram(workspace, bytes, pixels_.as<std::uint8_t>(),
                            static_cast<int>(problem_.image.pixels.size()), counts_.as<std::uint32_t>(),
                            stream());
    }

    HistogramProblem& problem_;
    /// The answer's transpose, as CUB gives it.
    Matrix byChannel_{HistogramProblem::channels, HistogramProblem::levels, Precision::U32};
    DeviceArray pixels_;
    DeviceArray counts_;
};

} // namespace

CudaVariants histogramCudaVariants() {
    return {{{.algorithm = "histogram", .name = "library", .summary = "CUB's histogram of three channels"},
             runOf<CubHistogram, HistogramProblem>()}};
}

} // namespace speedlab
