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

/// Calls visit(pixel's index, row, column) with the element that each pixel shows.
template <typename Visit>
void sample(const Image& picture, Shape shape, const Visit& visit) {
    for (std::size_t y = 0; y < picture.height; ++y) {
        for (std::size_t x = 0; x < picture.width; ++x) {
            visit(y * picture.width + x, y * shape.rows / picture.height, x * shape.columns / picture.width);
        }
    }
}

void drawHeatMap(const Image& picture, const Matrix& matrix) {
    std::vector<double> values(picture.pixels.size());
    double largest = 0;
    sample(picture, {matrix.rows, matrix.columns},
           [&](std::size_t pixel, std::size_t row, std::size_t column) {
               values[pixel] = matrix.at(row, column);
               largest = std::max(largest, std::abs(values[pixel]));
           });
    // The root keeps small values visible beside a dominant diagonal.
    std::ranges::transform(values, picture.pixels.begin(), [largest](double value) {
        return tint(value < 0 ? blue : red, std::abs(value) > 0 ? std::sqrt(std::abs(value) / largest) : 0);
    });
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
    const std::size_t longer = std::max({shape.rows, shape.columns, side});
    const auto reduced = [&](std::size_t extent) { return std::max<std::size_t>(extent * side / longer, 1); };
    const Image picture(reduced(shape.columns), reduced(shape.rows));
    if (const auto* image = std::get_if<Image>(&data)) {
        sample(picture, shape, [&](std::size_t pixel, std::size_t row, std::size_t column) {
            picture.pixels[pixel] = image->at(column, row);
        });
    } else if (const auto* matrix = std::get_if<Matrix>(&data)) {
        drawHeatMap(picture, *matrix);
    } else {
        drawPattern(picture, std::get<SparseMatrix>(data));
    }
    return picture;
}

} // namespace speedlab
