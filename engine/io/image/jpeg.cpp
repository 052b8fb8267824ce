#include "io/image/jpeg.h"

#include "core/limits.h"
#include "io/image/qt_decoder.h"

namespace speedlab {
namespace {

using namespace std::string_view_literals;

constexpr unsigned firstFrameMarker = 0xc0;
constexpr unsigned firstArithmeticFrameMarker = 0xc9;
constexpr unsigned endMarker = 0xd9;
constexpr unsigned scanMarker = 0xda;
constexpr unsigned exifMarker = 0xe1;
constexpr unsigned profileMarker = 0xe2;

/// Three of the sixteen codes from 0xc0 on have other uses.
bool isFrameMarker(unsigned marker) {
    return marker >> 4 == firstFrameMarker >> 4 && marker != 0xc4 && marker != 0xc8 && marker != 0xcc;
}

/// The offset of the next marker, past any compressed data with its stuffed bytes and restart marks.
std::size_t nextMarker(std::string_view bytes, std::size_t offset) {
    for (offset = bytes.find('\xff', offset); offset < bytes.size() - 1;
         offset = bytes.find('\xff', offset + 1)) {
        const auto code = static_cast<std::uint8_t>(bytes[offset + 1]);
        if (code >= firstFrameMarker && code != 0xff && (code < 0xd0 || code > 0xd8)) {
            return offset;
        }
    }
    throw InputError("offset {}: the file is cut short: the JPEG end mark is missing", bytes.size());
}

/// Checks a frame's header, and gives the least number of bytes that its pixels take.
std::uint64_t checkFrame(const Bytes& file, std::size_t offset, unsigned marker) {
    const std::uint64_t height = file.number(offset + 5, 2);
    const std::uint64_t width = file.number(offset + 7, 2);
    naming(fmt::format("offset {}", offset + 5), [&] { requireImageWithinLimits(width, height); });
    // Huffman codes spend a bit at least on each block of 8 x 8.
    return marker < firstArithmeticFrameMarker ? width * height / 64 / 8 : 0;
}

} // namespace

bool isJpeg(std::string_view bytes) {
    return bytes.starts_with("\xff\xd8");
}

Image readJpeg(std::string_view bytes, Reading& reading) {
    constexpr std::string_view exifName = "Exif\0\0"sv;
    const Bytes file{bytes, std::endian::big};
    ImageOutline outline;
    std::size_t offset = nextMarker(bytes, 0);
    // Segments are stepped over whole: a thumbnail inside one has an end mark of its own.
    for (unsigned marker = 0; (marker = file.number(offset + 1, 1)) != endMarker;) {
        const std::size_t length = std::max(file.number(offset + 2, 2, "a segment"), 2U);
        const std::string_view content = file.part(offset + 4, length - 2, "a segment");
        if (isFrameMarker(marker)) {
            outline.leastBytes = checkFrame(file, offset, marker);
        } else if (marker == scanMarker && outline.pixelOffset == 0) {
            outline.pixelOffset = offset;
        } else if (marker == exifMarker && content.starts_with(exifName) && outline.exif.empty()) {
            outline.exif = content.substr(exifName.size());
        } else if (marker == profileMarker && content.starts_with("ICC_PROFILE")) {
            outline.hasColourProfile = true;
        }
        offset = nextMarker(bytes, offset + 2 + length);
    }
    outline.compressedBytes = offset - outline.pixelOffset;
    return decodeWithQt(bytes.substr(0, offset + 2), "JPEG", outline, reading);
}

} // namespace speedlab
