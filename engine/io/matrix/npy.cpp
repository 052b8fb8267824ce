#include "io/matrix/npy.h"

#include "core/limits.h"
#include "io/matrix/npy_array.h"

#include <QIODevice>

#include <algorithm>
#include <cmath>

namespace speedlab {
namespace {

/// Axes of length 1 do not change the order of the elements, so spare ones are dropped.
Shape matrixShapeOf(const NpyHeader& header) {
    return naming(fmt::format("offset {}", header.dictionaryOffset), [&]() -> Shape {
        std::vector<std::size_t> sides = header.sides;
        while (sides.size() > 2) {
            const auto unit = std::ranges::find(sides, 1U);
            if (unit == sides.end()) {
                throw InputError("the shape {} has {} dimensions, but a matrix has two", header.shapeText,
                                 header.sides.size());
            }
            sides.erase(unit);
        }
        sides.resize(2, 1);
        requireDenseWithinLimits(sides[0], sides[1], Precision::F64);
        return {sides[0], sides[1]};
    });
}

} // namespace

bool isNpy(std::string_view bytes) {
    return bytes.starts_with(NpyHeader::signature);
}

void checkNpyStart(std::string_view start) {
    matrixShapeOf(NpyHeader(start));
}

Matrix readNpy(std::string_view bytes, Reading& reading) {
    const NpyHeader header(bytes);
    const Shape shape = matrixShapeOf(header);
    const NpyArray array(bytes);
    const std::size_t rowStep = header.fortranOrder ? 1 : shape.columns;
    const std::size_t columnStep = header.fortranOrder ? shape.rows : 1;
    Matrix matrix(shape.rows, shape.columns);
    double* next = matrix.values.as<double>().data();
    double largest = 0;
    for (std::size_t row = 0; row < shape.rows; ++row) {
        for (std::size_t column = 0; column < shape.columns; ++column) {
            const std::size_t index = row * rowStep + column * columnStep;
            const double value = array[index];
            if (!std::isfinite(value)) {
                throw InputError("offset {}: the value '{}' in row {}, column {} is not finite",
                                 array.offsetOf(index), value, row + 1, column + 1);
            }
            largest = std::max(largest, std::abs(value));
            *next++ = value;
        }
        reading.reach(row, shape.rows);
    }
    if (header.sides.size() > 2) {
        reading.notes.push_back(
            fmt::format("the shape {} is read as {} x {}", header.shapeText, shape.rows, shape.columns));
    }
    if (header.kind != 'f' && largest >= 0x1p53) {
        reading.notes.emplace_back("integers beyond 2^53 are rounded to f64");
    }
    if (const std::size_t extra = bytes.size() - array.offsetOf(array.size()); extra > 0) {
        reading.notes.push_back(fmt::format("the {} bytes after the first array are ignored", extra));
    }
    return matrix;
}

void writeNpy(QIODevice& file, const Matrix& matrix) {
    const Precision precision = matrix.values.precision();
    std::string dictionary =
        fmt::format("{{'descr': '{}{}{}', 'fortran_order': False, 'shape': ({}, {}), }}",
                    std::endian::native == std::endian::big ? '>' : '<',
                    precision == Precision::U32 ? 'u' : 'f', bytesOf(precision), matrix.rows, matrix.columns);
    // The data starts at a multiple of 64, and any dictionary of ours fits before this one.
    constexpr std::size_t dataOffset = 128;
    constexpr char dictionaryBytes = dataOffset - NpyHeader::lengthField - 2;
    dictionary.resize(dictionaryBytes - 1, ' ');
    const std::string versionAndLength{1, 0, dictionaryBytes, 0};
    const std::string header = std::string(NpyHeader::signature) + versionAndLength + dictionary + '\n';
    file.write(header.data(), std::ssize(header));
    const Memory& values = matrix.values.memory();
    file.write(reinterpret_cast<const char*>(values.data()), static_cast<qint64>(values.size()));
}

} // namespace speedlab
