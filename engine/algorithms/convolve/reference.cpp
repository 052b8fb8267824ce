#include "algorithms/convolve/reference.h"

#include "core/base/vectorised.h"

#include <algorithm>

namespace speedlab {
namespace {

/// The place of a weight along one axis, held within the image.
std::size_t placeUnder(std::size_t centre, std::size_t offset, std::size_t side, std::size_t extent) {
    return std::clamp(centre + offset, side / 2, extent - 1 + side / 2) - side / 2;
}

/// In whole groups, since compilers vectorise a loop of a fixed length most readily.
SPEEDLAB_VECTORISED void addExactTaps(double* sums, std::size_t count, const double* levels,
                                      const double* weights, std::size_t taps) {
    constexpr std::size_t group = 48;
    static_assert(3 * ExactSums::mostPixels % group == 0);
    for (std::size_t first = 0; first < count; first += group) {
        std::array<double, group> part{};
        std::copy_n(sums + first, group, part.begin());
        for (std::size_t tap = 0; tap < taps; ++tap) {
#pragma GCC unroll 12
            for (std::size_t index = 0; index < group; ++index) {
                part[index] += weights[tap] * levels[first + index + 3 * tap];
            }
        }
        std::ranges::copy(part, sums + first);
    }
}

} // namespace

Rgba pixelUnder(const Image& source, const FilterMask& mask, std::size_t x, std::size_t y, std::size_t i,
                std::size_t j) {
    return source.at(placeUnder(x, i, mask.width, source.width),
                     placeUnder(y, j, mask.height, source.height));
}

ExactSums::ExactSums(const Image& source, const FilterMask& mask, std::size_t left, std::size_t y,
                     std::size_t count) {
    std::array<double, 3 * (mostPixels + FilterMask::longestSide)> levels{};
    for (std::size_t j = 0; j < mask.height; ++j) {
        for (std::size_t i = 0; i + 1 < count + mask.width; ++i) {
            const Rgba pixel = pixelUnder(source, mask, left, y, i, j);
            levels[3 * i] = pixel.r;
            levels[3 * i + 1] = pixel.g;
            levels[3 * i + 2] = pixel.b;
        }
        vectorised<addExactTaps>(sums_.data(), 3 * count, levels.data(), &mask.weights[j * mask.width],
                                 mask.width);
    }
}

} // namespace speedlab
