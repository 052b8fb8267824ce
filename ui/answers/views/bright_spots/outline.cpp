#include "ui/answers/views/bright_spots/outline.h"

#include <algorithm>
#include <vector>

namespace speedlab {
namespace {

/// Marks on a grid, row by row.
struct Mask {
    Shape shape;
    std::vector<std::uint8_t> marks = std::vector<std::uint8_t>(shape.rows * shape.columns);

    std::uint8_t& at(std::size_t row, std::size_t column) { return marks[row * shape.columns + column]; }
};

/// Each mark grows to a square of that side, to the right and down.
Mask grown(Mask mask, std::size_t side) {
    std::vector<std::size_t> rowsLeft(mask.shape.columns);
    for (std::size_t row = 0; row < mask.shape.rows; ++row) {
        std::size_t columnsLeft = 0;
        for (std::size_t column = 0; column < mask.shape.columns; ++column) {
            std::size_t& below = rowsLeft[column];
            columnsLeft = mask.at(row, column) != 0 ? side : std::max<std::size_t>(columnsLeft, 1) - 1;
            below = columnsLeft > 0 ? side : std::max<std::size_t>(below, 1) - 1;
            mask.at(row, column) = below > 0 ? 1 : 0;
        }
    }
    return mask;
}

/// On the picture's grid. A pixel counts if any of the elements behind it does, so that no spot is lost.
Mask coveredIn(const Image& picture, const Data& corners, std::size_t k) {
    const Shape shape = shapeOf(corners);
    const Matrix flags = toDense(corners, Precision::F32);
    Mask full{shape};
    std::ranges::transform(flags.values.as<float>(), full.marks.begin(),
                           [](float flag) { return flag != 0; });
    full = grown(std::move(full), k);
    Mask reduced{{picture.height, picture.width}};
    for (std::size_t row = 0; row < shape.rows; ++row) {
        for (std::size_t column = 0; column < shape.columns; ++column) {
            if (full.at(row, column) != 0) {
                reduced.at(row * picture.height / shape.rows, column * picture.width / shape.columns) = 1;
            }
        }
    }
    return reduced;
}

} // namespace

Image outlined(const Image& picture, const Data& corners, std::size_t k) {
    Mask covered = coveredIn(picture, corners, k);
    const std::size_t thickness = 1 + std::max(picture.width, picture.height) / 700;
    // Grown to the right and down by twice the thickness, and read that far along, it is grown on all sides.
    Mask padded{{picture.height + thickness, picture.width + thickness}};
    for (std::size_t y = 0; y < picture.height; ++y) {
        std::copy_n(&covered.at(y, 0), picture.width, &padded.at(y, 0));
    }
    Mask near = grown(std::move(padded), 2 * thickness + 1);

    const Image marked(picture.width, picture.height);
    for (std::size_t y = 0; y < picture.height; ++y) {
        for (std::size_t x = 0; x < picture.width; ++x) {
            Rgba pixel = picture.at(x, y);
            if (covered.at(y, x) == 0) {
                const auto dim = [](std::uint8_t level) { return static_cast<std::uint8_t>(level * 5 / 8); };
                pixel = near.at(y + thickness, x + thickness) != 0
                            ? outlineColour
                            : Rgba{dim(pixel.r), dim(pixel.g), dim(pixel.b), pixel.a};
            }
            marked.at(x, y) = pixel;
        }
    }
    return marked;
}

} // namespace speedlab
