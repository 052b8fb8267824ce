#include "algorithms/convolve/problem.h"
#include "found/host_variants.h"

#include <algorithm>
#include <array>
#include <cstring>

namespace speedlab {
namespace {

/// A row is filtered in pieces, whose floats stay in the cache. Their channels are interleaved, as the
/// pixels'.
constexpr std::size_t pieceLength = 256;
constexpr std::size_t pixelBytes = sizeof(Rgba);
using PieceLevels = std::array<float, pixelBytes*(pieceLength + FilterMask::longestSide)>;

struct Filtering {
    Image source;
    Image filtered;
    long width;
    long height;
    /// For a separable mask, its row. Else the whole mask, and `down` is empty.
    Array<float> across;
    Array<float> down;
};

/// Adds `weight` times `count` pixels of the row y, from the column `left` on. The border's pixel is
/// repeated.
SPEEDLAB_VECTORISED void addPixels(PieceLevels& levels, float weight, const Image& source, long left, long y,
                                   long count) {
    const auto columns = static_cast<long>(source.width);
    const Rgba* row = &source.at(0, std::clamp(y, 0L, static_cast<long>(source.height) - 1));
    for (long x = 0; x < count;) {
        const bool isInside = left + x >= 0 && left + x < columns;
        const long run = isInside ? std::min(count - x, columns - left - x) : 1;
        const auto* bytes =
            reinterpret_cast<const std::uint8_t*>(row + std::clamp(left + x, 0L, columns - 1));
        float* sums = &levels[pixelBytes * x];
#pragma omp simd
        for (std::size_t index = 0; index < pixelBytes * run; ++index) {
            sums[index] += weight * static_cast<float>(bytes[index]);
        }
        x += run;
    }
}

SPEEDLAB_VECTORISED void addTapsAcross(PieceLevels& sums, const PieceLevels& levels, const float* weights,
                                       long taps, long count) {
    for (long tap = 0; tap < taps; ++tap) {
        const float weight = weights[tap];
#pragma omp simd
        for (std::size_t index = 0; index < pixelBytes * count; ++index) {
            sums[index] += weight * levels[index + pixelBytes * tap];
        }
    }
}

SPEEDLAB_VECTORISED void filterPiece(const Filtering& work, long left, long y, long count) {
    const bool isSeparable = work.down.size() != 0;
    PieceLevels sums{};
    PieceLevels levels{};
    for (long j = 0; j < work.height; ++j) {
        addPixels(levels, isSeparable ? work.down[j] : 1, work.source, left - work.width / 2,
                  y + j - work.height / 2, count + work.width - 1);
        if (!isSeparable) {
            addTapsAcross(sums, levels, &work.across[j * work.width], work.width, count);
            levels = {};
        }
    }
    if (isSeparable) {
        addTapsAcross(sums, levels, work.across.data(), work.width, count);
    }
    const auto* original = reinterpret_cast<const std::uint8_t*>(&work.source.at(left, y));
    auto* bytes = reinterpret_cast<std::uint8_t*>(&work.filtered.at(left, y));
#pragma omp simd
    for (std::size_t index = 0; index < pixelBytes * count; ++index) {
        // NOLINTNEXTLINE(bugprone-incorrect-roundings): negative sums become 0, and this form vectorises.
        const auto rounded = static_cast<int>(sums[index] + 0.5F);
        bytes[index] = static_cast<std::uint8_t>(std::clamp(rounded, 0, 255));
    }
    for (std::size_t alpha = offsetof(Rgba, a); alpha < pixelBytes * count; alpha += pixelBytes) {
        bytes[alpha] = original[alpha];
    }
}

class ConvolveLoops : public HostRun {
public:
    ConvolveLoops(const Job& job, ConvolveProblem& problem)
        : HostRun(job), taps_(problem.mask.taps()),
          work_{.source = problem.source,
                .filtered = problem.filtered,
                .width = static_cast<long>(problem.mask.width),
                .height = static_cast<long>(problem.mask.height),
                .across = inF32(problem.mask.isSeparable() ? problem.mask.across : problem.mask.weights),
                .down = inF32(problem.mask.down)} {}

    void execute(Progress& progress) override {
        const std::size_t columns = work_.source.width;
        parallelFor(work_.source.height, columns * pixelBytes * taps_, progress,
                    [&](std::size_t first, std::size_t last) {
                        for (std::size_t y = first; y < last; ++y) {
                            for (std::size_t left = 0; left < columns; left += pieceLength) {
                                vectorised<filterPiece>(
                                    work_, static_cast<long>(left), static_cast<long>(y),
                                    static_cast<long>(std::min(pieceLength, columns - left)));
                            }
                        }
                    });
    }

private:
    std::size_t taps_;
    Filtering work_;
};

} // namespace

HostVariants convolveHostVariants() {
    return loopVariants("convolve", "weighted rows are added up, in two passes if the mask is separable",
                        runOf<ConvolveLoops, ConvolveProblem>());
}

} // namespace speedlab
