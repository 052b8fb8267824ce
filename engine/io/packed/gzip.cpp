#include "io/packed/gzip.h"

#include <zlib.h>

namespace speedlab {
namespace {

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
        stream_.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(input.data()));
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
    static constexpr std::size_t pieceBytes = 1 << 16;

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

std::string gunzip(std::string_view bytes, Unpacked content, Reading& reading) {
    // The last four bytes give the size.
    content.expect(bytes.size() < 4 ? 0 : Bytes{bytes}.number(bytes.size() - 4, 4), bytes.size());
    for (Inflater inflater(bytes); !inflater.isDone();) {
        content.append(inflater.nextPiece());
        reading.reach(inflater.offset(), bytes.size());
    }
    return content.take();
}

} // namespace speedlab
