#include "algorithms/rotate/opencv_plugin.h"
#include "algorithms/rotate/problem.h"
#include "backends/host/opencv/opencv_run.h"
#include "found/host_variants.h"

namespace speedlab {
namespace {

WarpRequest::Pixels pixelsOf(const Image& image) {
    constexpr std::size_t longestSide = 32766;
    if (std::max(image.width, image.height) > longestSide) {
        throw Unsupported("OpenCV rotates images of at most {} pixels a side", longestSide);
    }
    return {image.pixels.data(), static_cast<int>(image.width), static_cast<int>(image.height)};
}

WarpRequest requestFor(const RotateProblem& problem) {
    const Rotation& rotation = problem.rotation;
    return {
        pixelsOf(problem.source),
        pixelsOf(problem.rotated),
        {rotation.cosine, -rotation.sine, rotation.originX, rotation.sine, rotation.cosine, rotation.originY},
        tapsOf(rotation.filter),
        {rotation.fill.r, rotation.fill.g, rotation.fill.b, rotation.fill.a}};
}

class OpenCvRotate : public OpenCvRun {
public:
    OpenCvRotate(const Job& job, RotateProblem& problem)
        : OpenCvRun(job), problem_(problem), request_(requestFor(problem)) {
        problem.requireOpaque("OpenCV");
    }

    void execute(Progress& /*progress*/) override { warp_(request_); }

    /// It adds two terms that are each rounded to 1/1024 pixel, and rounds the sum to 1/32.
    void deliver() override {
        problem_.filterModel = {.positionStep = 1.0 / 32,
                                .positionSlack = 1.001 / 1024,
                                .cubicSlope = -0.75,
                                .blendsEdge = false};
    }

private:
    RotateProblem& problem_;
    WarpRequest request_;
    decltype(&speedlabWarpAffine) warp_ = SPEEDLAB_FUNCTION(openCvPlugin(), speedlabWarpAffine);
};

} // namespace

HostVariants rotateOpencvVariants() {
    return {{{.algorithm = "rotate",
              .name = "library",
              .summary = "OpenCV's warpAffine",
              .parameters = {threadsParameter()},
              .opaqueOnly = true},
             runOf<OpenCvRotate, RotateProblem>(),
             [] { openCvPlugin(); }}};
}

} // namespace speedlab
