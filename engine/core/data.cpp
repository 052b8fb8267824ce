#include "core/data.h"

#include "core/base/errors.h"
#include "core/limits.h"

#include <algorithm>

namespace speedlab {
namespace {

Matrix brightnessOf(const Image& image, Precision precision) {
    if (precision == Precision::U32) {
        throw InputError("an image's brightness lies in [0, 1], which u32 cannot hold");
    }
    if (image.deepBrightness.size() > 0) {
        return {{image.height, image.width},
                Numbers(Precision::F64, image.deepBrightness.memory()).converted(precision)};
    }
    Matrix matrix(image.height, image.width, precision);
    withReal(precision, [&]<typename T>(T) {
        std::ranges::transform(image.pixels, matrix.values.as<T>().begin(), [](Rgba pixel) {
            return static_cast<T>(lumaOf(pixel.r, pixel.g, pixel.b, 255));
        });
    });
    return matrix;
}

Matrix unpacked(const SparseMatrix& sparse, Precision precision) {
    const Numbers values = sparse.values.converted(precision);
    Matrix matrix(sparse.rows, sparse.columns, precision);
    withType(precision, [&]<typename T>(T) {
        const std::span<T> from = values.as<T>();
        const std::span<T> to = matrix.values.as<T>();
        for (std::size_t row = 0; row < sparse.rows; ++row) {
            for (auto entry = sparse.rowStarts[row]; entry < sparse.rowStarts[row + 1]; ++entry) {
                to[row * sparse.columns + sparse.columnIndices[entry]] = from[entry];
            }
        }
    });
    return matrix;
}

template <typename T>
SparseMatrix compressed(const Matrix& matrix) {
    const std::span<T> from = matrix.values.as<T>();
    const std::size_t entries = from.size() - std::ranges::count(from, T{0});
    SparseMatrix sparse{matrix.rows, matrix.columns, Array<std::int32_t>(matrix.rows + 1),
                        Array<std::int32_t>(entries), Numbers(precisionOf<T>, entries)};
    const std::span<T> to = sparse.values.as<T>();
    std::int32_t next = 0;
    for (std::size_t row = 0; row < matrix.rows; ++row) {
        for (std::size_t column = 0; column < matrix.columns; ++column) {
            if (const T value = from[row * matrix.columns + column]; value != 0) {
                sparse.columnIndices[next] = static_cast<std::int32_t>(column);
                to[next++] = value;
            }
        }
        sparse.rowStarts[row + 1] = next;
    }
    return sparse;
}

template <typename T>
void share(Array<T>& array) {
    array = Array<T>(array.memory().shareable());
}

void share(Numbers& numbers) {
    numbers = Numbers(numbers.precision(), numbers.memory().shareable());
}

} // namespace

bool Image::isOpaque() const {
    return std::ranges::all_of(pixels, [](Rgba pixel) { return pixel.a == 255; });
}

Shape shapeOf(const Data& data) {
    if (const auto* image = std::get_if<Image>(&data)) {
        return {image->height, image->width};
    }
    if (const auto* matrix = std::get_if<Matrix>(&data)) {
        return {matrix->rows, matrix->columns};
    }
    const auto& sparse = std::get<SparseMatrix>(data);
    return {sparse.rows, sparse.columns};
}

std::string shapeText(const Data& data) {
    const Shape shape = shapeOf(data);
    return std::holds_alternative<Image>(data) ? fmt::format("{}x{}", shape.columns, shape.rows)
                                               : fmt::format("{}x{}", shape.rows, shape.columns);
}

Data shareable(const Data& data) {
    Data shared = data;
    if (auto* image = std::get_if<Image>(&shared)) {
        share(image->pixels);
        if (image->deepBrightness.size() > 0) {
            share(image->deepBrightness);
        }
    } else if (auto* matrix = std::get_if<Matrix>(&shared)) {
        share(matrix->values);
    } else {
        auto& sparse = std::get<SparseMatrix>(shared);
        share(sparse.rowStarts);
        share(sparse.columnIndices);
        share(sparse.values);
    }
    return shared;
}

Matrix toDense(const Data& data, Precision precision) {
    const Shape shape = shapeOf(data);
    requireDenseWithinLimits(shape.rows, shape.columns, precision);
    if (const auto* image = std::get_if<Image>(&data)) {
        return brightnessOf(*image, precision);
    }
    if (const auto* sparse = std::get_if<SparseMatrix>(&data)) {
        return unpacked(*sparse, precision);
    }
    Matrix matrix = std::get<Matrix>(data);
    matrix.values = matrix.values.converted(precision);
    return matrix;
}

SparseMatrix toSparse(const Data& data, Precision precision) {
    if (const auto* given = std::get_if<SparseMatrix>(&data)) {
        SparseMatrix sparse = *given;
        sparse.values = sparse.values.converted(precision);
        return sparse;
    }
    const Matrix dense = toDense(data, precision);
    return withType(precision, [&]<typename T>(T) { return compressed<T>(dense); });
}

} // namespace speedlab
