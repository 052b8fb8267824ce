#include "problem/file/buffer_data.h"

#include "core/base/errors.h"
#include "problem/parallel.h"
#include "problem/random.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace speedlab {

Memory filledBuffer(const BufferSpec& buffer, Shape shape, std::uint64_t seed, std::size_t index) {
    Memory bytes(shape.rows * shape.columns * buffer.elementBytes());
    const double low = buffer.fill->first;
    const double high = buffer.fill->second;
    withElement(buffer.type, [&]<typename T>(T) {
        const Array<T> elements(bytes);
        inParallel(elements.size(), 1, [&](std::size_t first, std::size_t last) {
            Random random = Random(seed, index).ahead(first);
            for (std::size_t at = first; at < last; ++at) {
                const double unit = random.unit();
                // Whole numbers reach both ends.
                elements[at] =
                    static_cast<T>(std::is_integral_v<T> ? low + std::floor(unit * (high - low + 1))
                                                         : std::lerp(low, high, unit));
            }
        });
    });
    return bytes;
}

Memory loadedBuffer(const BufferSpec& buffer, const Input& input) {
    if (buffer.type == ElementType::Rgba) {
        return std::get<Image>(input.data).pixels.memory();
    }
    const Matrix matrix = toDense(input.data, Precision::F64);
    const std::span<double> values = matrix.values.as<double>();
    Memory bytes(values.size() * buffer.elementBytes());
    withElement(buffer.type, [&]<typename T>(T) {
        const Array<T> elements(bytes);
        const bool isGreyLevel = std::is_integral_v<T> && std::holds_alternative<Image>(input.data);
        for (std::size_t at = 0; at < values.size(); ++at) {
            const double value = isGreyLevel ? std::round(255 * values[at]) : values[at];
            const bool fits =
                value >= std::numeric_limits<T>::lowest() && value <= std::numeric_limits<T>::max();
            if (!fits || (std::is_integral_v<T> && value != std::floor(value))) {
                throw InputError("{}: row {}, column {} holds {}, which the type of '{}' cannot", input.name,
                                 at / matrix.columns + 1, at % matrix.columns + 1, value, buffer.name);
            }
            elements[at] = static_cast<T>(value);
        }
    });
    return bytes;
}

Data dataOf(const BufferSpec& buffer, Shape shape, const Memory& bytes) {
    if (buffer.type == ElementType::Rgba) {
        Image image(shape.columns, shape.rows);
        std::ranges::copy(Array<Rgba>(bytes), image.pixels.begin());
        return image;
    }
    return withElement(buffer.type, [&]<typename T>(T) -> Data {
        using Held =
            std::conditional_t<std::is_same_v<T, std::int32_t>, double,
                               std::conditional_t<std::is_same_v<T, std::uint8_t>, std::uint32_t, T>>;
        Matrix matrix(shape.rows, shape.columns, precisionOf<Held>);
        std::ranges::copy(Array<T>(bytes), matrix.values.as<Held>().begin());
        return matrix;
    });
}

} // namespace speedlab
