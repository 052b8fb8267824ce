#include "io/image/qt_image.h"

#include "core/limits.h"

#include <algorithm>

namespace speedlab {

QImage toQImage(const Image& image) {
    return {reinterpret_cast<const uchar*>(image.pixels.data()),
            static_cast<int>(image.width),
            static_cast<int>(image.height),
            static_cast<qsizetype>(image.width * sizeof(Rgba)),
            QImage::Format_RGBA8888,
            [](void* owner) { delete static_cast<Image*>(owner); },
            new Image(image)};
}

Image fromQImage(const QImage& picture) {
    requireImageWithinLimits(picture.width(), picture.height());
    const QImage rgba = picture.convertToFormat(QImage::Format_RGBA8888);
    Image image(rgba.width(), rgba.height());
    for (int y = 0; y < rgba.height(); ++y) {
        std::copy_n(reinterpret_cast<const Rgba*>(rgba.constScanLine(y)), image.width, &image.at(0, y));
    }
    return image;
}

} // namespace speedlab
