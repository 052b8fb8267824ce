#include "io/image/grey.h"

#include "core/base/errors.h"
#include "core/limits.h"

#include <algorithm>
#include <cmath>

namespace speedlab {
namespace {

template <typename T>
void paintGrey(std::span<T> values, const Image& image) {
    if (!std::ranges::all_of(values, [](T value) { return std::isfinite(value); })) {
        throw InputError("a matrix with NaN or infinity cannot be drawn");
    }
    // Halves, so that the range cannot overflow.
    const auto [least, most] = std::ranges::minmax(values);
    const double black = std::min<double>(least, 0) / 2;
    const double white = std::max<double>(most, 1) / 2;
    std::ranges::transform(values, image.pixels.begin(), [&](double value) {
        const auto level =
            static_cast<std::uint8_t>(std::lround((value / 2 - black) / (white - black) * 255));
        return Rgba{level, level, level, 255};
    });
}

} // namespace

Image toImage(const Data& data) {
    if (const auto* image = std::get_if<Image>(&data)) {
        return *image;
    }
    const Shape shape = shapeOf(data);
    requireImageWithinLimits(shape.columns, shape.rows);
    const auto* dense = std::get_if<Matrix>(&data);
    const Numbers values = dense != nullptr ? dense->values : toDense(data, Precision::F64).values;
    Image image(shape.columns, shape.rows);
    withType(values.precision(), [&]<typename T>(T) { paintGrey(values.as<T>(), image); });
    return image;
}

} // namespace speedlab
