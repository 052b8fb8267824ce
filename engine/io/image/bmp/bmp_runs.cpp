#include "io/image/bmp/bmp_runs.h"

namespace speedlab::bmp {
namespace {

/// The codes that follow a count of 0. Larger ones count literal pixels.
enum Escape : std::uint8_t { EndOfRow, EndOfImage, Jump };

class RunDecoder {
public:
    /// Without a target it only checks the runs.
    RunDecoder(const Bytes& file, const Header& header, const Image* target)
        : file_(file), header_(header), target_(target), offset_(header.pixelOffset) {}

    void decode(Reading& reading) {
        // Some programs leave out the end mark after the last row.
        while (y_ < header_.height) {
            if (const std::size_t count = nextByte(); count != 0) {
                paint(count, take(header_.bitsPerPixel == 24 ? 3 : 1), false);
                continue;
            }
            switch (const std::size_t code = nextByte()) {
            case EndOfRow:
                x_ = 0;
                reading.reach(++y_, header_.height);
                break;
            case EndOfImage:
                return;
            case Jump:
                x_ += nextByte();
                y_ += nextByte();
                break;
            default:
                // Padded to whole 16-bit words.
                paint(code, take((code * header_.bitsPerPixel + 15) / 16 * 2), true);
            }
        }
    }

private:
    /// Gives the offset of the next `count` bytes.
    std::size_t take(std::size_t count) {
        file_.part(offset_, count, "the compressed pixels");
        return std::exchange(offset_, offset_ + count);
    }

    std::uint8_t byteAt(std::size_t offset) const { return static_cast<std::uint8_t>(file_.all[offset]); }
    std::uint8_t nextByte() { return byteAt(take(1)); }

    Rgba pixelAt(std::size_t offset, bool odd) const {
        const std::uint8_t first = byteAt(offset);
        if (header_.bitsPerPixel == 24) {
            return {byteAt(offset + 2), byteAt(offset + 1), first, 255};
        }
        const unsigned half = odd ? first % 16 : first / 16;
        return header_.colour(header_.bitsPerPixel == 4 ? half : first, offset);
    }

    void paint(std::size_t count, std::size_t source, bool literal) {
        // Some programs also encode the padding of a row.
        if ((x_ + count) * header_.bitsPerPixel > rowBytes(header_.width, header_.bitsPerPixel) * 8) {
            throw InputError("offset {}: a run of {} pixels passes the end of its row", source, count);
        }
        for (std::size_t index = 0; target_ != nullptr && index < count && x_ + index < header_.width;
             ++index) {
            const std::size_t offset = source + (literal ? index * header_.bitsPerPixel / 8 : 0);
            target_->at(x_ + index, header_.rowAt(y_)) = pixelAt(offset, index % 2 == 1);
        }
        x_ += count;
    }

    const Bytes& file_;
    const Header& header_;
    const Image* target_;
    std::size_t offset_;
    std::size_t x_ = 0;
    std::size_t y_ = 0;
};

} // namespace

Image readRuns(const Bytes& file, const Header& header, Reading& reading) {
    // The size of the file says nothing about the image's, so a dry run comes before allocating.
    Reading silent;
    RunDecoder(file, header, nullptr).decode(silent);
    Image image(header.width, header.height);
    RunDecoder(file, header, &image).decode(reading);
    return image;
}

} // namespace speedlab::bmp
