#pragma once

#include "core/array.h"

#include <cstdint>
#include <string>
#include <variant>

namespace speedlab {

/// Straight (not premultiplied) alpha.
struct alignas(4) Rgba {
    std::uint8_t r = 0;
    std::uint8_t g = 0;
    std::uint8_t b = 0;
    std::uint8_t a = 0;

    bool operator==(const Rgba&) const = default;
};

/// Rec. 601 luma in [0, 1], of channels from 0 to `white` < 2¹⁶.
inline double lumaOf(unsigned red, unsigned green, unsigned blue, unsigned white) {
    return (299 * red + 587 * green + 114 * blue) / (1000.0 * white);
}

/// Rows from the top, without padding.
struct Image {
    std::size_t width = 0;
    std::size_t height = 0;
    Array<Rgba> pixels;
    /// The luma at the file's own depth, where 8 bits a channel would round it; else empty.
    Array<double> deepBrightness;

    Image() = default;
    /// Transparent.
    Image(std::size_t columns, std::size_t rows) : width(columns), height(rows), pixels(columns * rows) {}

    Rgba& at(std::size_t x, std::size_t y) const { return pixels[y * width + x]; }
    bool isOpaque() const;
};

struct Shape {
    std::size_t rows = 0;
    std::size_t columns = 0;

    bool operator==(const Shape&) const = default;
};

struct ValueRange {
    double lowest = 0;
    double highest = 0;
};

/// Dense and row-major. A vector is a matrix of one column or one row.
struct Matrix {
    std::size_t rows = 0;
    std::size_t columns = 0;
    Numbers values;

    Matrix() = default;
    /// Zeros.
    Matrix(std::size_t height, std::size_t width, Precision precision = Precision::F64)
        : rows(height), columns(width), values(precision, height * width) {}
    Matrix(Shape shape, Numbers elements)
        : rows(shape.rows), columns(shape.columns), values(std::move(elements)) {}

    double at(std::size_t row, std::size_t column) const { return values.at(row * columns + column); }
};

/// Compressed rows (CSR). Within a row the columns ascend and none is repeated.
struct SparseMatrix {
    std::size_t rows = 0;
    std::size_t columns = 0;
    /// rows + 1 offsets into the two arrays below.
    Array<std::int32_t> rowStarts;
    Array<std::int32_t> columnIndices;
    Numbers values;

    std::size_t entries() const { return columnIndices.size(); }
};

/// What an algorithm reads or answers. Copies share their elements.
using Data = std::variant<Image, Matrix, SparseMatrix>;

Shape shapeOf(const Data& data);
/// "451x300": width x height for an image, else rows x columns.
std::string shapeText(const Data& data);

/// The same data in shared memory, so that it reaches any number of helpers without a copy.
Data shareable(const Data& data);

/// Any data as a dense matrix; an image gives its brightness in [0, 1] (Rec. 601 luma).
/// Throws InputError if it would not fit in memory or in the precision.
Matrix toDense(const Data& data, Precision precision);
/// Any data in compressed rows; dense data loses its zeros.
SparseMatrix toSparse(const Data& data, Precision precision);

} // namespace speedlab
