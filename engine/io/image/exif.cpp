#include "io/image/exif.h"

#include "io/image/tiff_directory.h"

namespace speedlab {
namespace {

constexpr unsigned asStored = 1;

unsigned orientationOf(std::string_view exif) {
    constexpr std::uint32_t orientationTag = 0x0112;
    try {
        return TiffDirectory(exif).value(orientationTag).value_or(asStored);
    } catch (const InputError&) {
        return asStored;
    }
}

} // namespace

Image upright(const Image& image, std::string_view exif) {
    const unsigned orientation = orientationOf(exif);
    if (orientation <= asStored || orientation > 8) {
        return image;
    }
    // 1 to 4: as stored, mirrored, half a turn, flipped. 5 to 8: the same, after swapping the axes.
    const bool swapped = orientation > 4;
    const unsigned reflection = (orientation - 1) % 4;
    const bool mirrored = reflection == 1 || reflection == 2;
    const bool flipped = reflection >= 2;
    Image oriented = swapped ? Image(image.height, image.width) : Image(image.width, image.height);
    const bool isDeep = image.deepBrightness.size() > 0;
    oriented.deepBrightness = Array<double>(image.deepBrightness.size());
    for (std::size_t y = 0; y < oriented.height; ++y) {
        const std::size_t down = flipped ? oriented.height - 1 - y : y;
        for (std::size_t x = 0; x < oriented.width; ++x) {
            const std::size_t across = mirrored ? oriented.width - 1 - x : x;
            const std::size_t source = swapped ? across * image.width + down : down * image.width + across;
            oriented.at(x, y) = image.pixels[source];
            if (isDeep) {
                oriented.deepBrightness[y * oriented.width + x] = image.deepBrightness[source];
            }
        }
    }
    return oriented;
}

} // namespace speedlab
