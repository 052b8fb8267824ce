#include "algorithms/rotate/problem.h"

#include "algorithms/common/images/image_operand.h"
#include "algorithms/rotate/reference.h"
#include "core/base/errors.h"
#include "core/base/rounding.h"
#include "found/algorithms.h"
#include "problem/parallel.h"

#include <algorithm>
#include <limits>

namespace speedlab {
namespace {

constexpr Rgba poisonPixel{0xfd, 0x03, 0xfb, 0x7b};

Work estimateRotate(const Task& task) {
    const Rotation rotation(task.size[0], task.size[1], task.settings);
    const double read = static_cast<double>(task.size[0]) * static_cast<double>(task.size[1]);
    const double written = static_cast<double>(rotation.width) * static_cast<double>(rotation.height);
    // A position takes 8 operations, and a blended tap a multiplication and an addition in each of 4
    // channels.
    const int taps =
        rotation.filter == Filter::Nearest ? 0 : tapsOf(rotation.filter) * tapsOf(rotation.filter);
    const double bytes = (read + written) * sizeof(Rgba);
    return {written * (8 + 8 * taps), bytes, bytes, std::max(read, written) * sizeof(Rgba)};
}

Facts rotateFacts() {
    return {.position = 10,
            .isShowcase = true,
            .scorecardSize = "2048",
            .shortScorecardSize = "512",
            .benchmarks = {{.precision = Precision::F32,
                            .cpuSizes = "4096",
                            .gpuSizes = "8192",
                            .settings = {{"filter", "nearest"}}},
                           {.precision = Precision::F32,
                            .cpuSizes = "4096",
                            .gpuSizes = "8192",
                            .settings = {{"filter", "bilinear"}}},
                           {.precision = Precision::F32,
                            .cpuSizes = "4096",
                            .gpuSizes = "8192",
                            .settings = {{"filter", "bicubic"}}}},
            .survey = {.cpuLeast = "90", .gpuLeast = "2500", .ranges = {{"angle", 5, 355}}},
            .conformance = {.awkward = {awkwardMatrices},
                            .simulated = {simulatedMatrices},
                            .largeSize = "1100x1300",
                            .moreSimulated = {{"100", {{"filter", "bicubic"}}}}}};
}

} // namespace

RotateProblem::RotateProblem(const Task& task)
    : source(imageOrNoise(task)), rotation(source.width, source.height, task.settings),
      rotated(rotation.width, rotation.height) {}

void RotateProblem::poison() {
    std::ranges::fill(rotated.pixels, poisonPixel);
    filterModel = {};
}

void RotateProblem::requireOpaque(const char* filterer) const {
    if (!source.isOpaque()) {
        throw Unsupported("the image is translucent, and {} filters without premultiplying alpha", filterer);
    }
}

Verdict RotateProblem::spotCheck() {
    // An odd stride, so that the pixels checked do not all lie in a few columns of an even-sized image.
    constexpr std::size_t spots = 4096;
    return checkEvery((rotated.pixels.size() / spots) | 1);
}

Verdict RotateProblem::checkEvery(std::size_t stride) const {
    const RotateReference reference(source, rotation, filterModel);
    const Worst worst = worstInParallel(dividedUp(rotated.pixels.size(), stride), [&](std::size_t spot) {
        const std::size_t index = spot * stride;
        const Rgba found = rotated.pixels[index];
        const std::optional<double> error =
            reference.errorAt(index % rotated.width, index / rotated.width, found);
        return error.value_or(found == poisonPixel ? std::numeric_limits<double>::infinity() : 0);
    });
    if (worst.error <= 1) {
        return {Status::Ok, worst.error, 1};
    }
    const std::size_t x = worst.index * stride % rotated.width;
    const std::size_t y = worst.index * stride / rotated.width;
    const auto channels = [](Rgba pixel) {
        return fmt::format("({}, {}, {}, {})", pixel.r, pixel.g, pixel.b, pixel.a);
    };
    return {Status::Wrong, worst.error, 1,
            fmt::format("the pixel at x = {}, y = {}: expected RGBA {}, got {}; {}", x, y,
                        channels(reference.expectedAt(x, y)), channels(rotated.at(x, y)),
                        rotated.at(x, y) == poisonPixel
                            ? "it was never written"
                            : fmt::format("the error is {:.3g} levels, and 1 is allowed", worst.error))};
}

Algorithm rotateAlgorithm() {
    return {.id = "rotate",
            .title = "Image rotation",
            .summary = "the image rotated about its centre",
            .parameters = {Parameter::number("angle", "degrees, counter-clockwise", "30", -1e9, 1e9),
                           Parameter::choice("filter", "the interpolation between pixels",
                                             {"bilinear", "nearest", "bicubic"}),
                           Parameter::choice("canvas", "keep the size, or grow to hold the corners",
                                             {"crop", "expand"}),
                           {"fill", "the colour outside the source, #AARRGGBB", Parameter::Kind::Colour,
                            "#00000000"}},
            .precisions = {Precision::F32},
            .defaultSizes = "64..4096",
            .sizeTitle = "Image side (pixels)",
            .sizeForms = {"N", "WIDTHxHEIGHT"},
            .rate = Algorithm::Rate::Bytes,
            .operand = Algorithm::Operand::Image,
            .inputs = {"the image"},
            .answers = {"image"},
            .complete = takeSizeFromImage,
            .estimate = estimateRotate,
            .create = [](const Task& task) { return std::make_unique<RotateProblem>(task); },
            .facts = rotateFacts()};
}

} // namespace speedlab
