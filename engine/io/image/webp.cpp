#include "io/image/webp.h"

#include "core/limits.h"
#include "io/image/qt_decoder.h"

namespace speedlab {

bool isWebp(std::string_view bytes) {
    return bytes.starts_with("RIFF") && bytes.size() >= 12 && bytes.substr(8).starts_with("WEBP");
}

Image readWebp(std::string_view bytes, Reading& reading) {
    using namespace std::string_view_literals;
    const Bytes file{Bytes{bytes}.part(0, std::uint64_t{8} + Bytes{bytes}.number(4, 4), "the image")};
    ImageOutline outline;
    // A chunk is its type, its length, and its content, padded to an even length.
    for (std::size_t offset = 12; offset < file.all.size();) {
        const std::string_view content =
            file.part(offset + 8, file.number(offset + 4, 4, "a chunk"), "a chunk");
        const std::string_view type = file.all.substr(offset, 4);
        if (type == "VP8X") {
            naming(fmt::format("offset {}", offset + 12), [&] {
                requireImageWithinLimits(file.number(offset + 12, 3) + 1, file.number(offset + 15, 3) + 1);
            });
        } else if (type == "VP8 " || type == "VP8L" || type == "ANMF") {
            outline.hasMoreImages = outline.pixelOffset != 0;
            outline.pixelOffset = outline.hasMoreImages ? outline.pixelOffset : offset;
        } else if (type == "EXIF") {
            constexpr std::string_view exifName = "Exif\0\0"sv;
            outline.exif = content.substr(content.starts_with(exifName) ? exifName.size() : 0);
        } else if (type == "ICCP") {
            outline.hasColourProfile = true;
        }
        offset += 8 + content.size() + content.size() % 2;
    }
    // Qt's plug-in reads a fixed length ahead, and gives up on a whole file that is shorter.
    constexpr std::size_t shortestForQt = 64;
    if (file.all.size() < shortestForQt) {
        return decodeWithQt(std::string(file.all).append(shortestForQt, '\0'), "WebP", outline, reading);
    }
    return decodeWithQt(file.all, "WebP", outline, reading);
}

} // namespace speedlab
