#include "io/image/bmp/bmp.h"

#include "io/image/bmp/bmp_header.h"
#include "io/image/bmp/bmp_runs.h"
#include "io/image/jpeg.h"
#include "io/image/png.h"
#include "io/image/qt_decoder.h"

#include <algorithm>
#include <cmath>

namespace speedlab {
namespace {

using bmp::Header;

/// Stretches the bits under a mask to 0..255, rounding to nearest.
class Channel {
public:
    Channel(std::uint32_t mask, std::uint8_t whenAbsent)
        : mask_(mask), scale_(mask == 0 ? 0 : 255.0 / mask), base_(mask == 0 ? whenAbsent : 0.5) {}

    std::uint8_t of(std::uint64_t pixel) const {
        return static_cast<std::uint8_t>(static_cast<std::uint32_t>(pixel & mask_) * scale_ + base_);
    }

private:
    std::uint32_t mask_;
    double scale_;
    double base_;
};

/// `pixelAt(rowOffset, x)` decodes one pixel.
template <typename PixelAt>
Image readRows(const Bytes& file, const Header& header, Reading& reading, const PixelAt& pixelAt) {
    const std::size_t stride = bmp::rowBytes(header.width, header.bitsPerPixel);
    file.part(header.pixelOffset, stride * header.height, "the pixels");
    Image image(header.width, header.height);
    for (std::size_t stored = 0; stored < header.height; ++stored) {
        Rgba* const row = &image.at(0, header.rowAt(stored));
        const std::size_t rowOffset = header.pixelOffset + stored * stride;
        for (std::size_t x = 0; x < header.width; ++x) {
            row[x] = pixelAt(rowOffset, x);
        }
        reading.reach(stored, header.height);
    }
    return image;
}

Image readIndexed(const Bytes& file, const Header& header, Reading& reading) {
    const unsigned bits = header.bitsPerPixel;
    return readRows(file, header, reading, [&](std::size_t row, std::size_t x) {
        const std::size_t offset = row + x * bits / 8;
        const unsigned byte = static_cast<std::uint8_t>(file.all[offset]);
        return header.colour((byte >> (8 - bits - x * bits % 8)) & ((1U << bits) - 1), offset);
    });
}

template <std::size_t PixelBytes>
Image readMasked(const Bytes& file, const Header& header, Reading& reading) {
    const Channel red(header.masks[0], 0);
    const Channel green(header.masks[1], 0);
    const Channel blue(header.masks[2], 0);
    const Channel alpha(header.masks[3], 255);
    return readRows(file, header, reading, [=](std::size_t row, std::size_t x) {
        const std::uint64_t pixel =
            unsignedFrom({&file.all[row + x * PixelBytes], PixelBytes}, std::endian::little);
        return Rgba{red.of(pixel), green.of(pixel), blue.of(pixel), alpha.of(pixel)};
    });
}

/// 64-bit pixels hold linear light in signed fixed point, with 13 bits after the point.
Image readLinear(const Bytes& file, const Header& header, Reading& reading) {
    constexpr int one = 1 << 13;
    std::vector<std::uint8_t> srgb(one + 1);
    for (int level = 0; level <= one; ++level) {
        const double light = static_cast<double>(level) / one;
        const double encoded = light <= 0.0031308 ? 12.92 * light : 1.055 * std::pow(light, 1 / 2.4) - 0.055;
        srgb[level] = static_cast<std::uint8_t>(std::lround(255 * encoded));
    }
    return readRows(file, header, reading, [&](std::size_t row, std::size_t x) {
        const auto level = [&](std::size_t channel) {
            return std::clamp<int>(static_cast<std::int16_t>(file.number(row + 8 * x + 2 * channel, 2)), 0,
                                   one);
        };
        return Rgba{srgb[level(2)], srgb[level(1)], srgb[level(0)],
                    static_cast<std::uint8_t>((level(3) * 255 + one / 2) / one)};
    });
}

Image readEmbedded(const Bytes& file, const Header& header, Reading& reading) {
    file.part(header.pixelOffset, 1, "the embedded image");
    const std::string_view picture = file.all.substr(header.pixelOffset);
    return naming(fmt::format("in the image embedded at offset {}", header.pixelOffset), [&] {
        return header.encoding == bmp::Encoding::Png ? readPng(picture, reading) : readJpeg(picture, reading);
    });
}

} // namespace

bool isBmp(std::string_view bytes) {
    // The header's size has a zero byte, which a table that starts with "BMI" has not.
    return bytes.starts_with("BM") &&
           bytes.substr(0, bmp::fileHeaderBytes + 4).find('\0') != std::string_view::npos;
}

Image readBmp(std::string_view bytes, Reading& reading) {
    const Bytes file{bytes};
    const Header header = bmp::readHeader(file);
    if (header.offsetOmitsTables) {
        reading.notes.push_back(fmt::format(
            "the header's offset omits the masks or the palette: the pixels are read from offset {}",
            header.pixelOffset));
    }
    if (header.hasColourProfile) {
        noteIgnoredProfile(reading);
    }
    if (header.encoding == bmp::Encoding::Jpeg || header.encoding == bmp::Encoding::Png) {
        return readEmbedded(file, header, reading);
    }
    if (header.encoding == bmp::Encoding::RunLength) {
        return bmp::readRuns(file, header, reading);
    }
    switch (header.bitsPerPixel) {
    case 16:
        return readMasked<2>(file, header, reading);
    case 24:
        return readMasked<3>(file, header, reading);
    case 32:
        return readMasked<4>(file, header, reading);
    case 64:
        return readLinear(file, header, reading);
    default:
        return readIndexed(file, header, reading);
    }
}

} // namespace speedlab
