#include "io/image/exif.h"

#include "io/reading.h"

namespace speedlab {
namespace {

constexpr unsigned asStored = 1;

unsigned orientationOf(std::string_view exif) {
    constexpr std::uint32_t orientationTag = 0x0112;
    constexpr std::size_t entryBytes = 12;
    const Bytes tiff{exif, exif.starts_with("MM") ? std::endian::big : std::endian::little};
    try {
        const std::size_t directory = tiff.number(4, 4);
        for (std::size_t index = 0; index < tiff.number(directory, 2); ++index) {
            if (const std::size_t entry = directory + 2 + index * entryBytes;
                tiff.number(entry, 2) == orientationTag) {
                return tiff.number(entry + 8, 2);
            }
        }
    } catch (const InputError&) {
        return asStored;
    }
    return asStored;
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
    Image turned = swapped ? Image(image.height, image.width) : Image(image.width, image.height);
    for (std::size_t y = 0; y < turned.height; ++y) {
        const std::size_t down = flipped ? turned.height - 1 - y : y;
        for (std::size_t x = 0; x < turned.width; ++x) {
            const std::size_t across = mirrored ? turned.width - 1 - x : x;
            turned.at(x, y) = swapped ? image.at(down, across) : image.at(across, down);
        }
    }
    return turned;
}

} // namespace speedlab
