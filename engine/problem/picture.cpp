#include "problem/picture.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace speedlab {
namespace {

constexpr Rgba blue{0x21, 0x66, 0xac, 0xff};
constexpr Rgba red{0xb2, 0x18, 0x2b, 0xff};

/// White at 0 and `colour` at 1.
Rgba tint(Rgba colour, double strength) {
    const auto mix = [strength](std::uint8_t level) {
        return static_cast<std::uint8_t>(255 - strength * (255 - level));
    };
    return {mix(colour.r), mix(colour.g), mix(colour.b), 0xff};
}

Shape reducedShape(Shape shape, std::size_t side) {
    const std::size_t longer = std::max({shape.rows, shape.columns, side});
    const auto reduced = [&](std::size_t extent) { return std::max<std::size_t>(extent * side / longer, 1); };
    return {reduced(shape.rows), reduced(shape.columns)};
}

/// Calls visit(pixel's index, row, column) with the element that each pixel shows.
template <typename Visit>
void sample(Shape pixels, Shape shape, const Visit& visit) {
    for (std::size_t y = 0; y < pixels.rows; ++y) {
        for (std::size_t x = 0; x < pixels.columns; ++x) {
            visit(y * pixels.columns + x, y * shape.rows / pixels.rows, x * shape.columns / pixels.columns);
        }
    }
}

void drawPattern(const Image& picture, const SparseMatrix& matrix) {
    std::vector<double> counts(picture.pixels.size());
    for (std::size_t row = 0; row < matrix.rows; ++row) {
        const std::size_t line = row * picture.height / matrix.rows * picture.width;
        for (auto entry = matrix.rowStarts[row]; entry < matrix.rowStarts[row + 1]; ++entry) {
            counts[line + matrix.columnIndices[entry] * picture.width / matrix.columns] += 1;
        }
    }
    const double most = *std::ranges::max_element(counts);
    std::ranges::transform(counts, picture.pixels.begin(), [most](double count) {
        return tint(blue, count > 0 ? 0.4 + 0.6 * count / most : 0);
    });
}

} // namespace

Image pictureOf(const Data& data, std::size_t side) {
    const Shape shape = shapeOf(data);
    const Shape pixels = reducedShape(shape, side);
    const Image picture(pixels.columns, pixels.rows);
    if (const auto* image = std::get_if<Image>(&data)) {
        sample(pixels, shape, [&](std::size_t pixel, std::size_t row, std::size_t column) {
            picture.pixels[pixel] = image->at(column, row);
        });
    } else if (const auto* matrix = std::get_if<Matrix>(&data)) {
        const ValueRange range = heatRangeOf(data, side).value_or(ValueRange{});
        sample(pixels, shape, [&](std::size_t pixel, std::size_t row, std::size_t column) {
            picture.pixels[pixel] = heatColour(matrix->at(row, column), range);
        });
    } else {
        drawPattern(picture, std::get<SparseMatrix>(data));
    }
    return picture;
}

std::optional<ValueRange> heatRangeOf(const Data& data, std::size_t side) {
    const auto* matrix = std::get_if<Matrix>(&data);
    if (matrix == nullptr) {
        return std::nullopt;
    }
    ValueRange range{HUGE_VAL, -HUGE_VAL};
    sample(reducedShape(shapeOf(data), side), shapeOf(data),
           [&](std::size_t /*pixel*/, std::size_t row, std::size_t column) {
               if (const double value = matrix->at(row, column); std::isfinite(value)) {
                   range = {std::min(range.lowest, value), std::max(range.highest, value)};
               }
           });
    return range.lowest <= range.highest ? range : ValueRange{};
}

Rgba heatColour(double value, ValueRange range) {
    const double largest = std::max(std::abs(range.lowest), std::abs(range.highest));
    // The root keeps small values visible beside a dominant diagonal.
    return tint(value < 0 ? blue : red,
                std::abs(value) > 0 ? std::sqrt(std::min(1.0, std::abs(value) / largest)) : 0);
}

} // namespace speedlab
