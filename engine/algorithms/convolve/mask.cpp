#include "algorithms/convolve/mask.h"

#include "core/base/errors.h"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <numeric>

namespace speedlab {
namespace {

double sumOfMagnitudes(const std::vector<double>& weights) {
    return std::transform_reduce(weights.begin(), weights.end(), 0.0, std::plus(),
                                 [](double weight) { return std::abs(weight); });
}

/// One side of a blur: a Gaussian with σ = radius / 2, or level. It sums to 1.
std::vector<double> blurProfile(bool isGaussian, std::size_t radius) {
    std::vector<double> profile(2 * radius + 1, 1);
    for (std::size_t index = 0; isGaussian && index < profile.size(); ++index) {
        const double sigmas = 2 * (static_cast<double>(index) / static_cast<double>(radius) - 1);
        profile[index] = std::exp(-sigmas * sigmas / 2);
    }
    const double total = sumOfMagnitudes(profile);
    for (double& weight : profile) {
        weight /= total;
    }
    return profile;
}

void requireMaskShape(Shape shape) {
    if (std::max(shape.rows, shape.columns) > FilterMask::longestSide) {
        throw InputError("the mask is {} wide and {} high, and neither side may exceed {}", shape.columns,
                         shape.rows, FilterMask::longestSide);
    }
    if (shape.rows % 2 == 0 || shape.columns % 2 == 0) {
        throw InputError(
            "the mask is {} wide and {} high, and both sides must be odd, so that it has a centre",
            shape.columns, shape.rows);
    }
}

} // namespace

FilterMask::FilterMask(std::string_view name, std::size_t radius) : width(2 * radius + 1), height(width) {
    const std::vector<double> profile = blurProfile(name == "gaussian" || name == "sharpen", radius);
    // The mask is `centre` times the identity, plus `blur` times the blur.
    const double centre = name == "sharpen" ? 2 : name == "edges" ? 8 : 0;
    const double blur = name == "sharpen" ? -1 : name == "edges" ? -8 : 1;
    for (const double vertical : profile) {
        for (const double horizontal : profile) {
            weights.push_back(blur * vertical * horizontal);
        }
    }
    weights[weights.size() / 2] += centre;
    factorise();
}

FilterMask::FilterMask(const Data& data) : width(shapeOf(data).columns), height(shapeOf(data).rows) {
    requireMaskShape(shapeOf(data));
    const Matrix matrix = toDense(data, Precision::F64);
    for (std::size_t index = 0; index < width * height; ++index) {
        weights.push_back(matrix.values.at(index));
        if (!std::isfinite(weights.back())) {
            throw InputError("the mask has {} in row {}, column {}, and a weight must be a finite number",
                             std::isnan(weights.back()) ? "NaN" : "an infinity", index / width + 1,
                             index % width + 1);
        }
    }
    if (magnitude() > largestMagnitude) {
        throw InputError("the mask's absolute weights sum to {:g}, and beyond {} f32 cannot keep the levels "
                         "apart: scale them down. A blur's weights sum to 1",
                         magnitude(), largestMagnitude);
    }
    factorise();
}

FilterMask FilterMask::of(const Task& task) {
    if (task.inputs.size() > 1) {
        return FilterMask(task.inputs[1].data);
    }
    return {textOf(task.settings, "mask"), static_cast<std::size_t>(integerOf(task.settings, "radius"))};
}

double FilterMask::sum() const {
    return std::reduce(weights.begin(), weights.end());
}

double FilterMask::magnitude() const {
    return sumOfMagnitudes(weights);
}

bool FilterMask::isBox() const {
    return isSeparable() && std::ranges::adjacent_find(weights, std::not_equal_to()) == weights.end();
}

std::string FilterMask::shape() const {
    return fmt::format("{} x {}", width, height);
}

/// If the mask has rank 1, the row and the column through its largest weight are its factors. They are taken
/// if their product differs from it by no more than rounding the weights to f32 would explain.
void FilterMask::factorise() {
    const auto largest =
        std::ranges::max_element(weights, {}, [](double weight) { return std::abs(weight); });
    const auto pivot = static_cast<std::size_t>(largest - weights.begin());
    std::vector<double> row(width, 1);
    for (std::size_t x = 0; *largest != 0 && x < width; ++x) {
        row[x] = at(x, pivot / width) / *largest;
    }
    const double scale = sumOfMagnitudes(row);
    std::vector<double> column(height);
    double residual = 0;
    for (std::size_t y = 0; y < height; ++y) {
        column[y] = at(pivot % width, y) * scale;
        for (std::size_t x = 0; x < width; ++x) {
            residual += std::abs(at(x, y) - at(pivot % width, y) * row[x]);
        }
    }
    if (residual <= FLT_EPSILON * magnitude()) {
        std::ranges::transform(row, std::back_inserter(across),
                               [scale](double weight) { return weight / scale; });
        down = column;
    }
}

Array<float> inF32(const std::vector<double>& weights) {
    const Array<float> rounded(weights.size());
    std::ranges::transform(weights, rounded.begin(),
                           [](double weight) { return static_cast<float>(weight); });
    return rounded;
}

} // namespace speedlab
