#include "algorithms/histogram/opencv_plugin.h"
#include "algorithms/histogram/problem.h"
#include "backends/host/opencv/opencv_run.h"
#include "found/host_variants.h"

namespace speedlab {
namespace {

class OpenCvHistogram : public OpenCvRun {
public:
    OpenCvHistogram(const Job& job, HistogramProblem& problem) : OpenCvRun(job), problem_(problem) {}

    void execute(Progress& /*progress*/) override {
        calcHist_(problem_.image.pixels.data(), problem_.image.pixels.size(),
                  problem_.counts.values.as<std::uint32_t>().data());
    }

private:
    HistogramProblem& problem_;
    decltype(&speedlabCalcHist) calcHist_ = SPEEDLAB_FUNCTION(openCvPlugin(), speedlabCalcHist);
};

} // namespace

HostVariants histogramOpencvVariants() {
    return {{{.algorithm = "histogram",
              .name = "library",
              .summary = "OpenCV's calcHist, on pieces that its threads share",
              .parameters = {threadsParameter()}},
             runOf<OpenCvHistogram, HistogramProblem>(),
             [] { openCvPlugin(); }}};
}

} // namespace speedlab
