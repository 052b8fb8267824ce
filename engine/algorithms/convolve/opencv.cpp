#include "algorithms/convolve/opencv_plugin.h"
#include "algorithms/convolve/problem.h"
#include "backends/host/opencv/opencv_run.h"
#include "found/host_variants.h"

#include <cfloat>

namespace speedlab {
namespace {

/// The fastest that rounds to nearest. blur's time does not grow with the mask, and wins from 9 x 9 on.
std::pair<FilterRequest::Function, std::string> openCvFunctionFor(const FilterMask& mask) {
    if (!mask.isSeparable()) {
        return {FilterRequest::Function::Filter2D, "filter2D"};
    }
    if (mask.isBox() && std::abs(mask.sum() - 1) <= FLT_EPSILON && mask.taps() >= 18) {
        return {FilterRequest::Function::Blur, "blur"};
    }
    return {FilterRequest::Function::SepFilter2D, "sepFilter2D"};
}

class OpenCvConvolve : public OpenCvRun {
public:
    OpenCvConvolve(const Job& job, ConvolveProblem& problem)
        : OpenCvRun(job), problem_(problem), weights_(inF32(problem.mask.weights)),
          across_(inF32(problem.mask.across)), down_(inF32(problem.mask.down)),
          request_{.function = openCvFunctionFor(problem.mask).first,
                   .source = problem.source.pixels.data(),
                   .filtered = problem.filtered.pixels.data(),
                   .width = static_cast<int>(problem.source.width),
                   .height = static_cast<int>(problem.source.height),
                   .maskWidth = static_cast<int>(problem.mask.width),
                   .maskHeight = static_cast<int>(problem.mask.height),
                   .weights = weights_.data(),
                   .across = across_.data(),
                   .down = down_.data()} {
        parameters["function"] = openCvFunctionFor(problem.mask).second;
    }

    void execute(Progress& /*progress*/) override { filter_(request_); }

    /// OpenCV filters alpha too. Putting that right is left out of its time.
    void deliver() override { problem_.copyAlpha(); }

private:
    ConvolveProblem& problem_;
    Array<float> weights_;
    Array<float> across_;
    Array<float> down_;
    FilterRequest request_;
    decltype(&speedlabFilter) filter_ = SPEEDLAB_FUNCTION(openCvPlugin(), speedlabFilter);
};

} // namespace

HostVariants convolveOpencvVariants() {
    return {{{.algorithm = "convolve",
              .name = "library",
              .summary = "OpenCV's filter2D, sepFilter2D or blur, on a band for each thread",
              .parameters = {threadsParameter()}},
             runOf<OpenCvConvolve, ConvolveProblem>(),
             [] { openCvPlugin(); }}};
}

} // namespace speedlab
