#include "algorithms/rotate/problem.h"

#include "found/host_variants.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace speedlab {
namespace {

Rgba pixelAt(const RotateProblem& problem, long x, long y) {
    const Image& source = problem.source;
    const auto column = static_cast<std::size_t>(x);
    const auto row = static_cast<std::size_t>(y);
    return column < source.width && row < source.height ? source.at(column, row) : problem.rotation.fill;
}

/// The linear or Catmull-Rom weights for a position that is `t` past a pixel's centre.
template <int Taps>
std::array<float, Taps> weightsAt(float t) {
    if constexpr (Taps == 2) {
        return {1 - t, t};
    } else {
        return {((-0.5F * t + 1) * t - 0.5F) * t, (1.5F * t - 2.5F) * t * t + 1,
                ((-1.5F * t + 2) * t + 0.5F) * t, (0.5F * t - 0.5F) * t * t};
    }
}

std::uint8_t toByte(float level) {
    return static_cast<std::uint8_t>(std::lrint(std::clamp(level, 0.0F, 255.0F)));
}

template <int Taps>
SPEEDLAB_VECTORISED Rgba blend(const RotateProblem& problem, double x, double y) {
    const auto across = weightsAt<Taps>(static_cast<float>(x - std::floor(x)));
    const auto down = weightsAt<Taps>(static_cast<float>(y - std::floor(y)));
    const long left = static_cast<long>(std::floor(x)) - (Taps / 2 - 1);
    const long top = static_cast<long>(std::floor(y)) - (Taps / 2 - 1);
    std::array<float, 4> sum{};
    for (int row = 0; row < Taps; ++row) {
        for (int column = 0; column < Taps; ++column) {
            const Rgba tap = pixelAt(problem, left + column, top + row);
            const float weight = down[row] * across[column] * static_cast<float>(tap.a);
            sum[0] += weight * static_cast<float>(tap.r);
            sum[1] += weight * static_cast<float>(tap.g);
            sum[2] += weight * static_cast<float>(tap.b);
            sum[3] += weight;
        }
    }
    const std::uint8_t alpha = toByte(sum[3]);
    if (alpha == 0) {
        Rgba hidden = pixelAt(problem, std::lrint(x), std::lrint(y));
        hidden.a = 0;
        return hidden;
    }
    const float scale = 1.0F / static_cast<float>(alpha);
    return {toByte(sum[0] * scale), toByte(sum[1] * scale), toByte(sum[2] * scale), alpha};
}

template <int Taps>
SPEEDLAB_VECTORISED void rotateRows(const RotateProblem& problem, std::size_t first, std::size_t last) {
    const Rotation rotation = problem.rotation;
    for (std::size_t row = first; row < last; ++row) {
        Rgba* rotated = &problem.rotated.at(0, row);
        for (int column = 0; column < static_cast<int>(rotation.width); ++column) {
            const double x = rotation.sourceX(column, static_cast<double>(row));
            const double y = rotation.sourceY(column, static_cast<double>(row));
            if constexpr (Taps == 1) {
                rotated[column] = pixelAt(problem, static_cast<long>(std::floor(x + 0.5)),
                                          static_cast<long>(std::floor(y + 0.5)));
            } else {
                rotated[column] = blend<Taps>(problem, x, y);
            }
        }
    }
}

class RotateLoops : public HostRun {
public:
    RotateLoops(const Job& job, RotateProblem& problem) : HostRun(job), problem_(problem) {}

    void execute(Progress& progress) override {
        const int taps = tapsOf(problem_.rotation.filter);
        parallelFor(problem_.rotated.height, problem_.rotated.width * 8 * taps * taps, progress,
                    [&](std::size_t first, std::size_t last) {
                        if (taps == 1) {
                            vectorised<rotateRows<1>>(problem_, first, last);
                        } else if (taps == 2) {
                            vectorised<rotateRows<2>>(problem_, first, last);
                        } else {
                            vectorised<rotateRows<4>>(problem_, first, last);
                        }
                    });
    }

private:
    RotateProblem& problem_;
};

} // namespace

HostVariants rotateHostVariants() {
    return loopVariants("rotate", "inverse mapping: each pixel looks up where it came from",
                        runOf<RotateLoops, RotateProblem>());
}

} // namespace speedlab
