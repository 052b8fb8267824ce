#pragma once

#include "core/job.h"

#include <string_view>
#include <vector>

namespace speedlab {

/// The weights that are laid over each pixel, as they are: the mask is not flipped.
class FilterMask {
public:
    static constexpr std::size_t largestRadius = 15;
    static constexpr std::size_t longestSide = 2 * largestRadius + 1;
    /// Beyond this sum of absolute weights, rounding in f32 could cost a whole level.
    static constexpr double largestMagnitude = 4096;

    /// gaussian, box, sharpen or edges.
    FilterMask(std::string_view name, std::size_t radius);
    /// The user's own. Throws an InputError that says what is wrong with it.
    explicit FilterMask(const Data& data);
    /// From the second input, or else from the settings.
    static FilterMask of(const Task& task);

    double at(std::size_t x, std::size_t y) const { return weights[y * width + x]; }
    double sum() const;
    /// The sum of the absolute weights.
    double magnitude() const;
    /// It is a column times a row: at(x, y) = down[y] across[x].
    bool isSeparable() const { return !across.empty(); }
    /// All weights are equal.
    bool isBox() const;
    /// The multiplications for one channel of one pixel, where separability is used.
    std::size_t taps() const { return isSeparable() ? width + height : weights.size(); }
    /// "5 x 3", the width first.
    std::string shape() const;

    /// Both are odd.
    std::size_t width = 0;
    std::size_t height = 0;
    /// Row by row.
    std::vector<double> weights;
    /// Empty unless it is separable. The absolute values of `across` sum to 1.
    std::vector<double> across;
    std::vector<double> down;

private:
    void factorise();
};

/// Weights as the variants use them.
Array<float> inF32(const std::vector<double>& weights);

} // namespace speedlab
