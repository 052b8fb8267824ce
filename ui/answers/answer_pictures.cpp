#include "ui/answers/answer_pictures.h"

#include "problem/picture.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace speedlab {
namespace {

constexpr std::size_t largestSide = 2048;

} // namespace

Image shownAs(const Data& data, bool isBrightness) {
    const Image picture = pictureOf(data, largestSide);
    if (!isBrightness) {
        return picture;
    }
    const Matrix levels = toDense(std::holds_alternative<Image>(data) ? Data(picture) : data, Precision::F32);
    for (std::size_t y = 0; y < picture.height; ++y) {
        for (std::size_t x = 0; x < picture.width; ++x) {
            const double level =
                levels.at(y * levels.rows / picture.height, x * levels.columns / picture.width);
            const auto grey = static_cast<std::uint8_t>(std::lround(255 * std::clamp(level, 0.0, 1.0)));
            picture.at(x, y) = {grey, grey, grey, 255};
        }
    }
    return picture;
}

std::optional<ValueRange> shownRangeOf(const Data& data, bool isBrightness) {
    return isBrightness ? std::nullopt : heatRangeOf(data, largestSide);
}

std::pair<Matrix, Matrix> leadingFactors(const Matrix& u, const Matrix& singularValues, const Matrix& v,
                                         std::size_t rank) {
    const Precision precision = u.values.precision();
    const Matrix left(u.rows, rank, precision);
    const Matrix right(rank, v.rows, precision);
    withReal(precision, [&]<typename T>(T) {
        for (std::size_t triplet = 0; triplet < rank; ++triplet) {
            const double sigma = singularValues.values.at(triplet);
            for (std::size_t row = 0; row < u.rows; ++row) {
                left.values.as<T>()[row * rank + triplet] = static_cast<T>(sigma * u.at(row, triplet));
            }
            for (std::size_t row = 0; row < v.rows; ++row) {
                right.values.as<T>()[triplet * v.rows + row] = static_cast<T>(v.at(row, triplet));
            }
        }
    });
    return {left, right};
}

} // namespace speedlab
