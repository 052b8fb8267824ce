#include "io/image/bmp/bmp.h"

#include "io/image/bmp/bmp_header.h"

#include <QDataStream>
#include <QIODevice>

#include <limits>

namespace speedlab {
namespace {

void requireFitsBmp(const Image& image, unsigned bitsPerPixel) {
    constexpr std::uint64_t maxSide = std::numeric_limits<std::int32_t>::max();
    constexpr std::uint64_t maxPixelBytes =
        std::numeric_limits<std::uint32_t>::max() - bmp::fileHeaderBytes - bmp::v5HeaderBytes;
    if (image.width == 0 || image.height == 0 || image.width > maxSide || image.height > maxSide ||
        bmp::rowBytes(image.width, bitsPerPixel) * image.height > maxPixelBytes) {
        throw InputError("BMP cannot hold {} x {} pixels: it takes from one pixel to 4 GiB", image.width,
                         image.height);
    }
}

void writeHeaders(QIODevice& file, const Image& image, unsigned bitsPerPixel) {
    const bool hasAlpha = bitsPerPixel == 32;
    const std::uint32_t headerBytes = hasAlpha ? bmp::v5HeaderBytes : bmp::infoHeaderBytes;
    const std::uint32_t pixelOffset = bmp::fileHeaderBytes + headerBytes;
    const auto pixelBytes =
        static_cast<std::uint32_t>(bmp::rowBytes(image.width, bitsPerPixel) * image.height);
    constexpr std::uint32_t unused = 0;
    constexpr std::uint16_t planes = 1;
    constexpr std::uint32_t pixelsPerMetre = 3780;      // 96 an inch
    const std::uint32_t compression = hasAlpha ? 3 : 0; // bit fields, or none

    QDataStream out(&file);
    out.setByteOrder(QDataStream::LittleEndian);
    out.writeRawData("BM", 2);
    out << pixelOffset + pixelBytes << unused << pixelOffset;
    out << headerBytes << static_cast<std::int32_t>(image.width) << static_cast<std::int32_t>(image.height)
        << planes << static_cast<std::uint16_t>(bitsPerPixel) << compression << pixelBytes << pixelsPerMetre
        << pixelsPerMetre << unused << unused;
    if (hasAlpha) {
        for (const std::uint32_t mask : bmp::bgraMasks) {
            out << mask;
        }
        constexpr std::uint32_t srgb = 0x73524742;
        constexpr std::array<char, 48> endpointsAndGammas{};
        constexpr std::uint32_t perceptualIntent = 4;
        out << srgb;
        out.writeRawData(endpointsAndGammas.data(), endpointsAndGammas.size());
        out << perceptualIntent << unused << unused << unused;
    }
}

} // namespace

void writeBmp(QIODevice& file, const Image& image) {
    const std::size_t pixelBytes = image.isOpaque() ? 3 : 4;
    const auto bitsPerPixel = static_cast<unsigned>(8 * pixelBytes);
    requireFitsBmp(image, bitsPerPixel);
    writeHeaders(file, image, bitsPerPixel);
    std::vector<std::uint8_t> row(bmp::rowBytes(image.width, bitsPerPixel));
    for (std::size_t y = image.height; y-- > 0;) {
        std::uint8_t* next = row.data();
        for (const Rgba pixel : std::span(&image.at(0, y), image.width)) {
            *next++ = pixel.b;
            *next++ = pixel.g;
            *next++ = pixel.r;
            if (pixelBytes == 4) {
                *next++ = pixel.a;
            }
        }
        file.write(reinterpret_cast<const char*>(row.data()), std::ssize(row));
    }
}

} // namespace speedlab
