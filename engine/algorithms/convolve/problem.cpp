#include "algorithms/convolve/problem.h"

#include "algorithms/common/images/image_operand.h"
#include "algorithms/convolve/reference.h"
#include "core/base/errors.h"
#include "core/base/rounding.h"
#include "found/algorithms.h"
#include "problem/parallel.h"

#include <algorithm>
#include <bit>
#include <cfloat>

namespace speedlab {
namespace {

constexpr double whiteLevel = 255;
constexpr const char* defaultMask = "gaussian";
constexpr std::int64_t defaultRadius = 2;

/// Its alpha is never the right one.
Rgba complementOf(Rgba pixel) {
    return std::bit_cast<Rgba>(~std::bit_cast<std::uint32_t>(pixel));
}

std::array<int, 3> coloursOf(Rgba pixel) {
    return {pixel.r, pixel.g, pixel.b};
}

/// The most that f32 can move a sum of k products, in any order. Each addition is off by at most ε/2 of a
/// partial sum, and none of those exceeds 255 times the absolute weights' sum, plus the half for rounding.
/// The 8 more are for the weights' own rounding, their factors and the products.
double roundingSlackOf(const FilterMask& mask) {
    const auto roundings = static_cast<double>(mask.weights.size() + 8);
    return std::min(roundings * FLT_EPSILON / 2 * (whiteLevel * mask.magnitude() + 1), 0.5);
}

void completeConvolve(Task& task) {
    takeSizeFromImage(task);
    if (task.inputs.size() < 2) {
        return;
    }
    FilterMask::of(task);
    for (const auto& [name, value] : Values{{"mask", std::string(defaultMask)}, {"radius", defaultRadius}}) {
        if (task.settings.contains(name) && task.settings[name] != value) {
            throw InputError("the second file is the mask, so {} cannot be set to {}", name,
                             toText(task.settings[name]));
        }
        task.settings.erase(name);
    }
}

/// A multiplication and an addition for each tap in three channels. A separable mask counts as its factors.
Work estimateConvolve(const Task& task) {
    const double bytes = pixelCountOf(task) * sizeof(Rgba);
    return {.flops = 6 * static_cast<double>(FilterMask::of(task).taps()) * pixelCountOf(task),
            .bytes = 2 * bytes,
            .footprint = 2 * bytes,
            .largestArray = bytes};
}

Facts convolveFacts() {
    std::vector<Benchmark> benchmarks;
    for (const char* mask : {"gaussian", "sharpen"}) {
        for (const char* radius : {"2", "7"}) {
            benchmarks.push_back({.precision = Precision::F32,
                                  .cpuSizes = "4096",
                                  .gpuSizes = "8192",
                                  .settings = {{"mask", mask}, {"radius", radius}}});
        }
    }
    // `tuned` takes a mask's taps in chunks, with a path for each remainder.
    const auto otherRadii = [](const std::string& sizes, const std::vector<const char*>& radii) {
        std::vector<TestCase> cases;
        for (const char* radius : radii) {
            for (const char* mask : {"gaussian", "box", "edges"}) {
                cases.push_back({sizes, {{"mask", mask}, {"radius", radius}}});
            }
        }
        return cases;
    };
    return {.position = 190,
            .scorecardSize = "2048",
            .shortScorecardSize = "512",
            .benchmarks = benchmarks,
            .survey = {.cpuLeast = "128", .gpuLeast = "2000", .ranges = {{"radius", 1, 12}}},
            .conformance = {.awkward = {awkwardMatrices},
                            .simulated = {"1,19x3,3x19"},
                            .largeSize = "1100x1300",
                            .more = otherRadii("3x2,263x67", {"1", "4", "15"}),
                            .moreSimulated = otherRadii("5x2", {"5"})}};
}

} // namespace

ConvolveProblem::ConvolveProblem(const Task& task)
    : source(imageOrNoise(task)), mask(FilterMask::of(task)), filtered(source.width, source.height) {}

void ConvolveProblem::poison() {
    std::ranges::transform(source.pixels, filtered.pixels.begin(), complementOf);
    truncations = 0;
}

void ConvolveProblem::copyAlpha() const {
    for (std::size_t index = 0; index < source.pixels.size(); ++index) {
        filtered.pixels[index].a = source.pixels[index].a;
    }
}

Worst ConvolveProblem::worstIn(std::size_t first, std::size_t count) const {
    const ExactSums sums(source, mask, first % source.width, first / source.width, count);
    // A truncation loses between 0 and 1 level, and so is within a half of losing a half.
    const double loss = 0.5 * truncations;
    Worst worst;
    for (std::size_t offset = 0; offset < count; ++offset) {
        const Rgba found = filtered.pixels[first + offset];
        for (std::size_t channel = 0; channel < 3; ++channel) {
            const double expected = std::clamp(sums.at(offset, channel) - loss, 0.0, whiteLevel);
            worst.note(std::abs(coloursOf(found)[channel] - expected), first + offset);
        }
        if (found.a != source.pixels[first + offset].a) {
            worst.note(whiteLevel + 1, first + offset);
        }
    }
    return worst;
}

Verdict ConvolveProblem::check() {
    constexpr std::size_t length = ExactSums::mostPixels;
    const std::size_t perRow = dividedUp(source.width, length);
    const auto worstInPiece = [&](std::size_t piece) {
        const std::size_t left = piece % perRow * length;
        return worstIn(piece / perRow * source.width + left, std::min(length, source.width - left));
    };
    const Worst piece = worstInParallel(
        perRow * source.height, [&](std::size_t index) { return worstInPiece(index).error; },
        length * mask.weights.size());
    return verdictOn(worstInPiece(piece.index));
}

Verdict ConvolveProblem::spotCheck() {
    // Short runs of pixels. An odd stride wanders over the columns of even-sized images too.
    constexpr std::size_t runs = 256;
    constexpr std::size_t length = 16;
    const std::size_t stride = (source.pixels.size() / runs) | 1;
    Worst worst;
    for (std::size_t first = 0; first < source.pixels.size(); first += stride) {
        const Worst run = worstIn(first, std::min(length, source.width - first % source.width));
        worst.note(run.error, run.index);
    }
    return verdictOn(worst);
}

Verdict ConvolveProblem::verdictOn(const Worst& worst) const {
    const double tolerance = 0.5 * std::max(truncations, 1) + roundingSlackOf(mask);
    if (worst.error <= tolerance) {
        return {.error = worst.error, .tolerance = tolerance};
    }
    const std::size_t x = worst.index % source.width;
    const std::size_t y = worst.index / source.width;
    const ExactSums sums(source, mask, x, y, 1);
    const auto expected = [&sums](std::size_t channel) {
        return std::clamp(sums.at(0, channel), 0.0, whiteLevel);
    };
    const Rgba found = filtered.at(x, y);
    const std::string cause =
        found == complementOf(source.at(x, y)) ? "it was never written"
        : found.a != source.at(x, y).a
            ? "alpha must be copied"
            : fmt::format("the error is {:.4g} levels, and {:.4g} is allowed", worst.error, tolerance);
    return {.status = Status::Wrong,
            .error = worst.error,
            .tolerance = tolerance,
            .message =
                fmt::format("the pixel at x = {}, y = {}: expected RGBA ({:.2f}, {:.2f}, {:.2f}, {}) before "
                            "rounding, got ({}, {}, {}, {}); {}",
                            x, y, expected(0), expected(1), expected(2), source.at(x, y).a, found.r, found.g,
                            found.b, found.a, cause)};
}

Algorithm convolveAlgorithm() {
    return {.id = "convolve",
            .title = "Convolution",
            .summary = "the image under a mask: each pixel a weighted sum of its neighbours",
            .parameters = {Parameter::choice("mask", "the weights, unless a second file gives them",
                                             {defaultMask, "box", "sharpen", "edges"})
                               .ofGenerated(1),
                           Parameter::integer("radius", "the mask's side is twice this, plus 1",
                                              std::to_string(defaultRadius), 1, FilterMask::largestRadius)
                               .ofGenerated(1)},
            .precisions = {Precision::F32},
            .defaultSizes = "64..4096",
            .sizeTitle = "Image side (pixels)",
            .sizeForms = {"N", "WIDTHxHEIGHT"},
            .rate = Algorithm::Rate::Bytes,
            .operand = Algorithm::Operand::Image,
            .inputs = {"the image", "the mask"},
            .answers = {"image"},
            .complete = completeConvolve,
            .estimate = estimateConvolve,
            .create = [](const Task& task) { return std::make_unique<ConvolveProblem>(task); },
            .facts = convolveFacts()};
}

} // namespace speedlab
