#include "io/image/png.h"

#include "core/limits.h"
#include "io/image/qt_decoder.h"
#include "io/image/qt_image.h"

#include <QBuffer>
#include <QImageWriter>

#include <zlib.h>

namespace speedlab {
namespace {

constexpr std::string_view pngSignature = "\x89PNG\r\n\x1a\n";

/// Checks the first chunk, and gives the least number of bytes that its pixels take.
std::uint64_t checkHeader(const Bytes& file) {
    const std::string_view start = file.part(0, 16, "the header");
    if (!start.starts_with(pngSignature) || !start.ends_with("IHDR")) {
        throw InputError("offset 0: the PNG header is damaged");
    }
    const std::uint64_t width = file.number(16, 4);
    const std::uint64_t height = file.number(20, 4);
    naming("offset 16", [&] { requireImageWithinLimits(width, height); });
    const std::uint64_t bitsPerSample = file.number(24, 1);
    constexpr std::uint64_t bestDeflateRatio = 1032;
    return width * height * bitsPerSample / 8 / bestDeflateRatio;
}

/// libpng checks too, but does not tell the place.
void requireChecksum(std::string_view chunk, std::size_t offset) {
    const std::string_view covered = chunk.substr(4, chunk.size() - 8);
    if (crc32_z(0, reinterpret_cast<const Bytef*>(covered.data()), covered.size()) !=
        Bytes{chunk, std::endian::big}.number(chunk.size() - 4, 4)) {
        throw InputError("offset {}: the pixels are damaged: the checksum of their chunk is wrong", offset);
    }
}

} // namespace

bool isPng(std::string_view bytes) {
    return bytes.starts_with(pngSignature.substr(0, 4));
}

Image readPng(std::string_view bytes, Reading& reading) {
    const Bytes file{bytes, std::endian::big};
    ImageOutline outline;
    outline.leastBytes = checkHeader(file);
    std::size_t offset = pngSignature.size();
    // A chunk is its length, its type, its content and a checksum.
    for (std::string_view type; type != "IEND";) {
        const std::uint64_t length = file.number(offset, 4, "the next chunk");
        const std::string_view chunk = file.part(offset, 12 + length, "a chunk");
        type = chunk.substr(4, 4);
        if (type == "IDAT") {
            requireChecksum(chunk, offset);
            outline.pixelOffset = outline.pixelOffset == 0 ? offset : outline.pixelOffset;
            outline.compressedBytes += length;
        } else if (type == "eXIf") {
            outline.exif = chunk.substr(8, length);
        } else if (type == "iCCP") {
            outline.hasColourProfile = true;
        }
        offset += chunk.size();
    }
    return decodeWithQt(bytes.substr(0, offset), "PNG", outline, reading);
}

void writePng(QIODevice& file, const Image& image) {
    requireImageWithinLimits(image.width, image.height);
    const QImage picture = toQImage(image);
    // In memory first, since libpng would print a complaint of its own about a full disk.
    QBuffer encoded;
    QImageWriter writer(&encoded, "PNG");
    if (!writer.write(image.isOpaque() ? picture.convertToFormat(QImage::Format_RGB888) : picture)) {
        throw InputError("cannot be encoded as PNG: {}", writer.errorString().toStdString());
    }
    file.write(encoded.data());
}

} // namespace speedlab
