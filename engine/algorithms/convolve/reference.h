#pragma once

#include "algorithms/convolve/mask.h"

#include <array>

namespace speedlab {

/// The weighted sums of a few neighbouring pixels of a row, in f64 and by the definition, without rounding
/// or saturation.
class ExactSums {
public:
    static constexpr std::size_t mostPixels = 256;

    ExactSums(const Image& source, const FilterMask& mask, std::size_t left, std::size_t y,
              std::size_t count);

    /// Of red, green or blue, for the pixel that is `offset` to the right of `left`.
    double at(std::size_t offset, std::size_t channel) const { return sums_[3 * offset + channel]; }

private:
    std::array<double, 3 * mostPixels> sums_{};
};

/// The pixel under the weight (i, j), when the mask lies over the pixel (x, y).
Rgba pixelUnder(const Image& source, const FilterMask& mask, std::size_t x, std::size_t y, std::size_t i,
                std::size_t j);

} // namespace speedlab
