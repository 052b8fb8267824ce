#include "io/gzip.h"

#include "core/text.h"

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>

namespace speedlab {
namespace {

constexpr std::size_t pieceBytes = 1 << 16;

class Inflater {
public:
    explicit Inflater(std::string_view bytes) : bytes_(bytes) {
        constexpr int withGzipHeader = 16;
        if (inflateInit2(&stream_, MAX_WBITS + withGzipHeader) != Z_OK) {
            throw std::bad_alloc();
        }
    }
    ~Inflater() { inflateEnd(&stream_); }
    Inflater(const Inflater&) = delete;
    Inflater& operator=(const Inflater&) = delete;

    bool isDone() const { return done_; }
    std::size_t offset() const { return offset_; }

    /// Valid until the next call.
    std::string_view nextPiece() {
        const std::string_view input = bytes_.substr(offset_, pieceBytes);
        stream_.next_in = reinterpret_cast<const Bytef*>(input.data());
        stream_.avail_in = static_cast<uInt>(input.size());
        stream_.next_out = reinterpret_cast<Bytef*>(piece_.data());
        stream_.avail_out = pieceBytes;
        const int status = inflate(&stream_, Z_NO_FLUSH);
        offset_ += input.size() - stream_.avail_in;
        if (status == Z_STREAM_END) {
            // Files may be joined end to end, and padded with zeros.
            done_ = bytes_.find_first_not_of('\0', offset_) == std::string_view::npos;
            inflateReset(&stream_);
        } else if (status == Z_BUF_ERROR) {
            throw InputError("offset {}: the file is cut short within its gzip data", offset_);
        } else if (status != Z_OK) {
            throw InputError("offset {}: the gzip data is damaged: {}", offset_,
                             stream_.msg != nullptr ? stream_.msg : zError(status));
        }
        return {piece_.data(), pieceBytes - stream_.avail_out};
    }

private:
    std::string_view bytes_;
    std::vector<char> piece_ = std::vector<char>(pieceBytes);
    z_stream stream_{};
    std::size_t offset_ = 0;
    bool done_ = false;
};

} // namespace

bool isGzip(std::string_view bytes) {
    return bytes.starts_with("\x1f\x8b");
}

std::string gunzipStart(std::string_view bytes, std::size_t count) {
    std::string start;
    for (Inflater inflater(bytes); !inflater.isDone() && start.size() < count;) {
        start += inflater.nextPiece();
    }
    return start.substr(0, count);
}

std::string gunzip(std::string_view bytes, std::size_t limit, Reading& reading) {
    // The last four bytes give the size. Any damage falsifies them, so they only spare the string its
    // regrowth.
    constexpr std::size_t highestLikelyRatio = 32;
    const std::size_t stated = bytes.size() < 4 ? 0 : Bytes{bytes}.number(bytes.size() - 4, 4);
    std::string content;
    content.reserve(std::min({stated, bytes.size() * highestLikelyRatio, limit}));
    for (Inflater inflater(bytes); !inflater.isDone();) {
        const std::string_view piece = inflater.nextPiece();
        if (content.size() + piece.size() > limit) {
            throw InputError("offset {}: the file unpacks to more than the limit of {}", inflater.offset(),
                             formatBytes(static_cast<double>(limit)));
        }
        content += piece;
        reading.reach(inflater.offset(), bytes.size());
    }
    return content;
}

} // namespace speedlab
