#pragma once

#include "core/data.h"
#include "io/files/reading.h"

#include <array>

namespace speedlab::bmp {

constexpr std::uint32_t fileHeaderBytes = 14;
/// The sizes of the second header, which tell its version.
constexpr std::uint32_t coreHeaderBytes = 12;
constexpr std::uint32_t infoHeaderBytes = 40;
constexpr std::uint32_t v4HeaderBytes = 108;
constexpr std::uint32_t v5HeaderBytes = 124;

/// The bits of red, green, blue and alpha in a pixel.
using Masks = std::array<std::uint32_t, 4>;
constexpr Masks bgraMasks{0x00ff0000, 0x0000ff00, 0x000000ff, 0xff000000};

/// Rows are padded to whole 32-bit words.
constexpr std::uint64_t rowBytes(std::uint64_t width, std::uint64_t bitsPerPixel) {
    return (width * bitsPerPixel + 31) / 32 * 4;
}

enum class Encoding { Plain, BitFields, RunLength, Jpeg, Png };

/// What the Windows and OS/2 headers of every version say, checked.
struct Header {
    std::size_t width = 0;
    std::size_t height = 0;
    bool topDown = false;
    unsigned bitsPerPixel = 0;
    Encoding encoding = Encoding::Plain;
    Masks masks{};
    std::vector<Rgba> palette;
    std::size_t pixelOffset = 0;
    /// The stated offset lay before the masks or the palette, and is corrected.
    bool offsetOmitsTables = false;
    bool hasColourProfile = false;

    /// The image's row that is stored in this place.
    std::size_t rowAt(std::size_t stored) const { return topDown ? stored : height - 1 - stored; }

    /// `offset` is for the error.
    Rgba colour(unsigned index, std::size_t offset) const {
        if (index >= palette.size()) {
            throw InputError("offset {}: colour {} is not in the palette, which has {}", offset, index,
                             palette.size());
        }
        return palette[index];
    }
};

Header readHeader(const Bytes& file);

} // namespace speedlab::bmp
