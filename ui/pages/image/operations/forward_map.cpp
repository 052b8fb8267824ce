#include "ui/pages/image/operations/forward_map.h"

#include <QPointF>

#include <vector>

namespace speedlab {
namespace {

bool contains(const Image& image, double x, double y) {
    return x >= 0 && y >= 0 && x < static_cast<double>(image.width) && y < static_cast<double>(image.height);
}

} // namespace

ForwardMap::ForwardMap(const Image& source, const Rotation& rotation)
    : picture(rotation.width, rotation.height) {
    std::vector<bool> written(picture.pixels.size());
    for (std::size_t y = 0; y < source.height; ++y) {
        for (std::size_t x = 0; x < source.width; ++x) {
            const double dx = static_cast<double>(x) - rotation.originX;
            const double dy = static_cast<double>(y) - rotation.originY;
            const double column = rotation.cosine * dx + rotation.sine * dy + 0.5;
            const double row = rotation.cosine * dy - rotation.sine * dx + 0.5;
            if (contains(picture, column, row)) {
                const auto index =
                    static_cast<std::size_t>(row) * picture.width + static_cast<std::size_t>(column);
                picture.pixels[index] = source.at(x, y);
                written[index] = true;
            }
        }
    }
    for (std::size_t y = 0, index = 0; y < picture.height; ++y) {
        for (std::size_t x = 0; x < picture.width; ++x, ++index) {
            const QPointF pixel(static_cast<double>(x), static_cast<double>(y));
            const bool inside = contains(source, rotation.sourceX(pixel.x(), pixel.y()) + 0.5,
                                         rotation.sourceY(pixel.x(), pixel.y()) + 0.5);
            covered += inside ? 1 : 0;
            if (!written[index]) {
                picture.pixels[index] = inside ? holeColour : rotation.fill;
                holes += inside ? 1 : 0;
            }
        }
    }
}

} // namespace speedlab
