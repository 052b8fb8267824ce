#include "io/image/bmp/bmp_header.h"

#include "core/limits.h"

#include <algorithm>
#include <cstdlib>

namespace speedlab::bmp {
namespace {

/// Offsets in the file.
constexpr std::size_t pixelOffsetField = 10;
constexpr std::size_t widthField = 18;
constexpr std::size_t compressionField = 30;
constexpr std::size_t colourCountField = 46;
constexpr std::size_t masksField = 54;
constexpr std::size_t colourSpaceField = 70;
constexpr std::size_t endpointsField = 74;
constexpr std::size_t profileField = 126;

constexpr std::uint32_t alphaBitFields = 6;

bool isOneOf(std::uint32_t value, std::initializer_list<std::uint32_t> choices) {
    return std::ranges::find(choices, value) != choices.end();
}

class HeaderReader {
public:
    explicit HeaderReader(const Bytes& file) : file_(file), size_(file.number(fileHeaderBytes, 4)) {
        if (size_ != coreHeaderBytes && !isWindows() && !isOs2()) {
            throw InputError("offset {}: no version of BMP has a header of {} bytes", fileHeaderBytes, size_);
        }
        end_ = file.part(0, fileHeaderBytes + size_, "the header").size();
    }

    Header read() {
        readShape();
        header_.encoding = encoding();
        readMasks();
        readPixelOffset();
        readPalette();
        header_.hasColourProfile = hasColourProfile();
        return header_;
    }

private:
    bool isWindows() const { return isOneOf(size_, {infoHeaderBytes, 52, 56, v4HeaderBytes, v5HeaderBytes}); }
    /// Its second version, whose header may stop after any field.
    bool isOs2() const { return !isWindows() && size_ >= 16 && size_ <= 64; }

    /// 0 if this version lacks the field.
    std::uint32_t field(std::size_t offset) const { return offset + 4 <= end_ ? file_.number(offset, 4) : 0; }

    void readShape() {
        const std::size_t sideBytes = size_ == coreHeaderBytes ? 2 : 4;
        const std::int64_t width = static_cast<std::int32_t>(file_.number(widthField, sideBytes));
        const std::int64_t height =
            static_cast<std::int32_t>(file_.number(widthField + sideBytes, sideBytes));
        if (width < 0) {
            throw InputError("offset {}: the width is negative ({})", widthField, width);
        }
        header_.width = width;
        header_.height = std::abs(height);
        header_.topDown = height < 0;
        naming(fmt::format("offset {}", widthField),
               [this] { requireImageWithinLimits(header_.width, header_.height); });
        header_.bitsPerPixel = file_.number(bitsField(), 2);
    }

    std::size_t bitsField() const { return size_ == coreHeaderBytes ? 24 : 28; }

    Encoding encoding() const {
        const std::uint32_t compression = field(compressionField);
        const auto needing = [&](std::initializer_list<std::uint32_t> depths, Encoding result) {
            if (!isOneOf(header_.bitsPerPixel, depths)) {
                throw InputError("offset {}: a BMP with compression {} cannot have {} bits a pixel",
                                 bitsField(), compression, header_.bitsPerPixel);
            }
            return result;
        };
        // OS/2 gives 3 and 4 other meanings, and its header may have the size of Windows' one.
        if (compression == 3 && header_.bitsPerPixel == 1) {
            throw InputError("offset {}: OS/2 Huffman compression is not supported", compressionField);
        }
        switch (compression) {
        case 0:
            return needing({1, 2, 4, 8, 16, 24, 32, 64}, Encoding::Plain);
        case 1:
            return needing({8}, Encoding::RunLength);
        case 2:
            return needing({4}, Encoding::RunLength);
        case 3:
        case alphaBitFields:
            return needing({16, 24, 32}, Encoding::BitFields);
        case 4:
            return header_.bitsPerPixel == 24 && size_ < v4HeaderBytes ? Encoding::RunLength : Encoding::Jpeg;
        case 5:
            return Encoding::Png;
        default:
            throw InputError("offset {}: compression {} is unknown", compressionField, compression);
        }
    }

    void readMasks() {
        if (header_.encoding != Encoding::BitFields) {
            header_.masks = header_.bitsPerPixel == 16 ? Masks{0x7c00, 0x03e0, 0x001f, 0}
                                                       : Masks{bgraMasks[0], bgraMasks[1], bgraMasks[2], 0};
            return;
        }
        // Where the header has no room for the masks, they follow it.
        const std::size_t count = field(compressionField) == alphaBitFields ? 4 : 3;
        end_ = std::max(end_, masksField + 4 * count);
        for (std::size_t channel = 0; channel < header_.masks.size(); ++channel) {
            const std::size_t offset = masksField + 4 * channel;
            const std::uint64_t mask = field(offset);
            // Adding the lowest set bit clears an unbroken run.
            const bool broken = ((mask + (mask & -mask)) & mask) != 0;
            if (broken || mask >> header_.bitsPerPixel != 0) {
                throw InputError("offset {}: the mask {:#x} is not one run of bits within a {}-bit pixel",
                                 offset, mask, header_.bitsPerPixel);
            }
            header_.masks.at(channel) = static_cast<std::uint32_t>(mask);
        }
        if (header_.masks == Masks{}) {
            throw InputError("offset {}: all colour masks are empty", masksField);
        }
    }

    std::size_t colourBytes() const { return size_ == coreHeaderBytes ? 3 : 4; }

    std::size_t statedColours() const {
        if (header_.bitsPerPixel > 8 || header_.encoding == Encoding::Jpeg ||
            header_.encoding == Encoding::Png) {
            return 0;
        }
        const std::size_t usable = std::size_t{1} << header_.bitsPerPixel;
        const std::size_t stated = field(colourCountField);
        return stated == 0 ? usable : std::min(stated, usable);
    }

    void readPixelOffset() {
        header_.pixelOffset = file_.number(pixelOffsetField, 4);
        // Some writers forget the masks or the palette in the offset. The file's size then shows them.
        const std::size_t tablesEnd = end_ + statedColours() * colourBytes();
        header_.offsetOmitsTables =
            header_.pixelOffset == fileHeaderBytes + size_ && header_.pixelOffset < tablesEnd &&
            file_.all.size() >= tablesEnd + rowBytes(header_.width, header_.bitsPerPixel) * header_.height;
        if (header_.offsetOmitsTables) {
            header_.pixelOffset = tablesEnd;
        } else if (header_.pixelOffset < end_) {
            throw InputError("offset {}: the pixels are said to start at offset {}, inside the header",
                             pixelOffsetField, header_.pixelOffset);
        }
    }

    void readPalette() {
        const std::size_t count = std::min(statedColours(), (header_.pixelOffset - end_) / colourBytes());
        for (std::size_t index = 0; index < count; ++index) {
            const std::uint32_t rgb = file_.number(end_ + index * colourBytes(), 3, "the palette");
            header_.palette.push_back({static_cast<std::uint8_t>(rgb >> 16),
                                       static_cast<std::uint8_t>(rgb >> 8), static_cast<std::uint8_t>(rgb),
                                       255});
        }
    }

    bool hasColourProfile() const {
        if (size_ < v4HeaderBytes) {
            return false;
        }
        // "MBED" and "LINK", stored backwards.
        const std::string_view space = file_.all.substr(colourSpaceField, 4);
        if (space == "DEBM") {
            file_.part(std::uint64_t{fileHeaderBytes} + field(profileField), field(profileField + 4),
                       "the colour profile");
        }
        const bool calibrated = field(colourSpaceField) == 0 && field(endpointsField) != 0;
        return space == "DEBM" || space == "KNIL" || calibrated;
    }

    Bytes file_;
    std::uint32_t size_;
    /// Of the headers and masks.
    std::size_t end_ = 0;
    Header header_;
};

} // namespace

Header readHeader(const Bytes& file) {
    return HeaderReader(file).read();
}

} // namespace speedlab::bmp
