#include "algorithms/rotate.h"

#include "backends/host/opencv/plugin.h"
#include "backends/host/variants.h"
#include "core/system/machine.h"
#include "core/system/shared_library.h"

namespace speedlab {
namespace {

const SharedLibrary& plugin() {
    static const SharedLibrary library(machine::programPath().parent_path() / "speedlab-opencv.so");
    return library;
}

WarpRequest::Picture pictureFor(const Image& image) {
    constexpr std::size_t longestSide = 32766;
    if (std::max(image.width, image.height) > longestSide) {
        throw Unsupported("OpenCV turns pictures of at most {} pixels a side", longestSide);
    }
    return {image.pixels.data(), static_cast<int>(image.width), static_cast<int>(image.height)};
}

WarpRequest requestFor(const RotateProblem& problem) {
    const Rotation& turn = problem.rotation;
    return {pictureFor(problem.source),
            pictureFor(problem.turned),
            {turn.cosine, -turn.sine, turn.originX, turn.sine, turn.cosine, turn.originY},
            tapsOf(turn.filter),
            {turn.fill.r, turn.fill.g, turn.fill.b, turn.fill.a}};
}

class OpenCvRotate : public HostRun {
public:
    OpenCvRotate(const Job& job, RotateProblem& problem)
        : HostRun(job), problem_(problem), request_(requestFor(problem)) {
        problem.requireOpaque("OpenCV");
        parameters["library"] = std::string(SPEEDLAB_FUNCTION(plugin(), speedlabStartOpenCv)(threads()));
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
    decltype(&speedlabWarpAffine) warp_ = SPEEDLAB_FUNCTION(plugin(), speedlabWarpAffine);
};

} // namespace

HostVariants rotateWithOpenCv() {
    return {{{"", "rotate", "library", "OpenCV's warpAffine", {}, {threadsParameter()}, true},
             runOf<OpenCvRotate, RotateProblem>(),
             [] { plugin(); }}};
}

} // namespace speedlab
