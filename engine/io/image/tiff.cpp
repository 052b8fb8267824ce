#include "io/image/tiff.h"

#include "core/limits.h"
#include "io/image/qt_decoder.h"
#include "io/image/tiff_directory.h"

namespace speedlab {
namespace {

namespace tiff_tag {
constexpr std::uint32_t width = 256;
constexpr std::uint32_t height = 257;
constexpr std::uint32_t bitsPerSample = 258;
constexpr std::uint32_t photometric = 262;
constexpr std::uint32_t stripOffsets = 273;
constexpr std::uint32_t samplesPerPixel = 277;
constexpr std::uint32_t stripBytes = 279;
constexpr std::uint32_t planarConfiguration = 284;
constexpr std::uint32_t tileWidth = 322;
constexpr std::uint32_t tileHeight = 323;
constexpr std::uint32_t tileOffsets = 324;
constexpr std::uint32_t tileBytes = 325;
constexpr std::uint32_t sampleFormat = 339;
constexpr std::uint32_t colourProfile = 34675;
} // namespace tiff_tag

/// Qt would decode these to other values, or at 8 bits, without a word.
void refuseUnusualSamples(const TiffDirectory& directory) {
    constexpr std::uint32_t blackIsZero = 1;
    constexpr std::uint32_t rgb = 2;
    const auto refuse = [](std::string_view kind) {
        throw InputError("a TIFF of {} is not supported: save it as NPY, or as PNG of 8 or 16 bits", kind);
    };
    const std::uint32_t bits = directory.value(tiff_tag::bitsPerSample).value_or(1);
    const std::uint32_t samples = directory.value(tiff_tag::samplesPerPixel).value_or(1);
    const std::uint32_t colours = directory.value(tiff_tag::photometric).value_or(blackIsZero);
    if (const std::uint32_t kind = directory.value(tiff_tag::sampleFormat).value_or(1); kind != 1) {
        refuse(kind == 2 ? "signed integers" : "floating-point numbers");
    }
    if (bits > 8 && bits != 16) {
        refuse(fmt::format("{} bits a sample", bits));
    }
    const bool isInterleaved = directory.value(tiff_tag::planarConfiguration).value_or(1) == 1;
    const bool isPlain = (colours == blackIsZero && samples == 1) ||
                         (colours == rgb && (samples == 3 || samples == 4) && isInterleaved);
    if (bits == 16 && !isPlain) {
        refuse("16 bits in other than plain grey or interleaved RGB");
    }
    if (colours == blackIsZero && samples > 2) {
        refuse(fmt::format("{} grey channels", samples));
    }
}

} // namespace

bool isTiff(std::string_view bytes) {
    using namespace std::string_view_literals;
    return bytes.starts_with("II*\0"sv) || bytes.starts_with("MM\0*"sv);
}

Image readTiff(std::string_view bytes, Reading& reading) {
    const TiffDirectory directory(bytes);
    const bool isTiled = directory.has(tiff_tag::tileOffsets);
    const bool hasMoreImages = directory.hasSuccessor();
    naming(fmt::format("offset {}", directory.offset()), [&] {
        const auto side = [&directory](std::uint32_t tag) { return directory.value(tag).value_or(0); };
        requireImageWithinLimits(side(tiff_tag::width), side(tiff_tag::height));
        if (isTiled) {
            requireImageWithinLimits(side(tiff_tag::tileWidth), side(tiff_tag::tileHeight));
        }
        refuseUnusualSamples(directory);
    });
    const auto offsets = directory.values(isTiled ? tiff_tag::tileOffsets : tiff_tag::stripOffsets);
    const auto sizes = directory.values(isTiled ? tiff_tag::tileBytes : tiff_tag::stripBytes);
    for (std::size_t piece = 0; piece < std::min(offsets.size(), sizes.size()); ++piece) {
        Bytes{bytes}.part(offsets[piece], sizes[piece], "the pixels");
    }
    // EXIF is a TIFF directory, so the file states its orientation in the same way.
    return decodeWithQt(bytes, "TIFF",
                        {.pixelOffset = offsets.empty() ? 0 : offsets.front(),
                         .exif = bytes,
                         .hasColourProfile = directory.has(tiff_tag::colourProfile),
                         .hasMoreImages = hasMoreImages},
                        reading);
}

} // namespace speedlab
