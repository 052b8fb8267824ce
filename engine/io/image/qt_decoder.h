#pragma once

#include "core/data.h"
#include "io/files/reading.h"

namespace speedlab {

/// What a walk through an image file has found.
struct ImageOutline {
    /// Where the compressed pixels start; 0 if there are none.
    std::size_t pixelOffset = 0;
    std::uint64_t compressedBytes = 0;
    /// The least into which the format can pack an image of the stated size.
    std::uint64_t leastBytes = 0;
    std::string_view exif{};
    bool hasColourProfile = false;
    /// Pages or frames.
    bool hasMoreImages = false;
};

/// `format` is "PNG", "JPEG", "TIFF" or "WebP".
Image decodeWithQt(std::string_view bytes, const char* format, const ImageOutline& outline, Reading& reading);

void noteIgnoredProfile(Reading& reading);

} // namespace speedlab
