#include "io/image/netpbm.h"

#include "core/limits.h"
#include "io/text/text_file.h"

#include <algorithm>
#include <charconv>

namespace speedlab {
namespace {

constexpr std::string_view netpbmBlanks = " \t\r\n\v\f";

/// P1, P2 and P3 are bits, grey and colour in decimal text; P4, P5 and P6 are the same in binary.
class NetpbmParser {
public:
    explicit NetpbmParser(std::string_view bytes)
        : bytes_(bytes), isRaw_(bytes[1] > '3'), isBitmap_((bytes[1] - '1') % 3 == 0),
          channels_((bytes[1] - '1') % 3 == 2 ? 3 : 1) {
        width_ = decimal("the width");
        height_ = decimal("the height");
        naming(fmt::format("offset {}", offset_), [this] { requireImageWithinLimits(width_, height_); });
        const std::uint64_t white = isBitmap_ ? 1 : decimal("the value of white");
        if (white < 1 || white > UINT16_MAX) {
            throw InputError("offset {}: the value of white is {}, not from 1 to 65535", offset_, white);
        }
        white_ = static_cast<unsigned>(white);
    }

    Image read(Reading& reading) {
        const std::size_t rawRowBytes = isBitmap_ ? (width_ + 7) / 8 : width_ * channels_ * sampleBytes();
        if (isRaw_) {
            // One blank ends the header. A program that wrote it as text on Windows has left two.
            const bool hasTwo = bytes_.substr(offset_).starts_with("\r\n") &&
                                bytes_.size() == offset_ + 2 + rawRowBytes * height_;
            offset_ += hasTwo ? 2 : 1;
        }
        Bytes{bytes_}.part(offset_, (isRaw_ ? rawRowBytes : width_ * channels_) * height_, "the pixels");
        Image image(width_, height_);
        const bool isDeep = 255 % white_ != 0;
        if (isDeep) {
            requireDenseWithinLimits(height_, width_, Precision::F64);
            image.deepBrightness = Array<double>(image.pixels.size());
        }
        for (std::size_t y = 0; y < height_; ++y) {
            for (std::size_t x = 0; x < width_; ++x) {
                const unsigned red = isBitmap_ ? 1 - bit(x) : sample();
                const unsigned green = channels_ == 3 ? sample() : red;
                const unsigned blue = channels_ == 3 ? sample() : red;
                image.at(x, y) = {levelOf(red), levelOf(green), levelOf(blue), 255};
                if (isDeep) {
                    image.deepBrightness[y * width_ + x] = lumaOf(red, green, blue, white_);
                }
            }
            reading.reach(y, height_);
        }
        noteRest(reading);
        return image;
    }

private:
    std::size_t sampleBytes() const { return white_ > 255 ? 2 : 1; }
    std::uint8_t levelOf(unsigned value) const {
        return static_cast<std::uint8_t>((value * 255 + white_ / 2) / white_);
    }

    /// Past blanks and comments. False at the end.
    bool findToken() {
        while ((offset_ = std::min(bytes_.find_first_not_of(netpbmBlanks, offset_), bytes_.size())) <
                   bytes_.size() &&
               bytes_[offset_] == '#') {
            offset_ = bytes_.find_first_of("\r\n", offset_);
        }
        return offset_ < bytes_.size();
    }

    std::uint64_t decimal(std::string_view what, std::size_t mostDigits = 20) {
        if (!findToken()) {
            throw InputError("offset {}: the file is cut short: {} is missing", offset_, what);
        }
        const std::string_view text = bytes_.substr(offset_, mostDigits);
        std::uint64_t value = 0;
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
        if (error != std::errc{}) {
            throw InputError("offset {}: {} is {}, not a whole number", offset_, what,
                             excerpt(text.substr(0, text.find_first_of(netpbmBlanks))));
        }
        offset_ += end - text.data();
        return value;
    }

    unsigned withinWhite(std::uint64_t value) const {
        if (value > white_) {
            throw InputError("offset {}: the sample {} is above {}, the largest that the header allows",
                             offset_, value, white_);
        }
        return static_cast<unsigned>(value);
    }

    unsigned sample() {
        if (!isRaw_) {
            return withinWhite(decimal("a sample"));
        }
        offset_ += sampleBytes();
        return withinWhite(
            unsignedFrom(bytes_.substr(offset_ - sampleBytes(), sampleBytes()), std::endian::big));
    }

    /// 1 is black. Raw rows are padded to whole bytes.
    unsigned bit(std::size_t x) {
        if (!isRaw_) {
            return withinWhite(decimal("a sample", 1));
        }
        const unsigned byte = static_cast<std::uint8_t>(bytes_[offset_]);
        offset_ += x % 8 == 7 || x + 1 == width_ ? 1 : 0;
        return byte >> (7 - x % 8) & 1U;
    }

    void noteRest(Reading& reading) {
        if (!isRaw_ && offset_ == bytes_.size()) {
            reading.notes.emplace_back("the last line has no line end: check that the file is complete");
        } else if (findToken()) {
            reading.notes.push_back(
                fmt::format("the {} bytes after the first image are ignored", bytes_.size() - offset_));
        }
    }

    std::string_view bytes_;
    std::size_t offset_ = 2;
    bool isRaw_;
    bool isBitmap_;
    std::size_t channels_;
    std::uint64_t width_ = 0;
    std::uint64_t height_ = 0;
    unsigned white_ = 1;
};

} // namespace

bool isNetpbm(std::string_view bytes) {
    if (bytes.size() < 3 || bytes[0] != 'P' || bytes[1] < '1' || bytes[1] > '6' ||
        netpbmBlanks.find(bytes[2]) == std::string_view::npos) {
        return false;
    }
    // A table may have the header "P1 P2", or rows that are labelled so.
    const std::size_t next = std::min(bytes.find_first_not_of(netpbmBlanks, 2), bytes.size());
    const std::size_t after = std::min(bytes.find_first_not_of("0123456789", next), bytes.size());
    TextCursor second{bytes};
    second.takeLine();
    const bool startsWithWidth =
        after > next && (after == bytes.size() || netpbmBlanks.find(bytes[after]) != std::string_view::npos);
    return (startsWithWidth || bytes.substr(next).starts_with('#')) &&
           (bytes[1] != '1' || second.takeWord() != "P2");
}

void checkNetpbmStart(std::string_view start) {
    const NetpbmParser parser(start);
}

Image readNetpbm(std::string_view bytes, Reading& reading) {
    return NetpbmParser(bytes).read(reading);
}

} // namespace speedlab
