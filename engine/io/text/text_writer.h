#pragma once

#include <QIODevice>

#include <array>
#include <charconv>
#include <string>
#include <string_view>

namespace speedlab {

/// A number in the fewest digits that read back as the same value of its type.
class Digits {
public:
    template <typename T>
    explicit Digits(T value) {
        size_ =
            std::to_chars(letters_.data(), letters_.data() + letters_.size(), value).ptr - letters_.data();
    }

    std::string_view view() const { return {letters_.data(), size_}; }

private:
    std::array<char, 32> letters_{};
    std::size_t size_ = 0;
};

/// Gathers small pieces of text, and writes them in large ones. The file keeps track of any error.
class TextWriter {
public:
    explicit TextWriter(QIODevice& file) : file_(file) {}
    ~TextWriter() { flush(); }
    Q_DISABLE_COPY_MOVE(TextWriter)

    TextWriter& operator<<(std::string_view text) {
        constexpr std::size_t pieceBytes = 1 << 16;
        pending_ += text;
        if (pending_.size() >= pieceBytes) {
            flush();
        }
        return *this;
    }

    template <typename T>
        requires std::is_arithmetic_v<T>
    TextWriter& operator<<(T number) {
        return *this << Digits(number).view();
    }

private:
    void flush() {
        file_.write(pending_.data(), std::ssize(pending_));
        pending_.clear();
    }

    QIODevice& file_;
    std::string pending_;
};

} // namespace speedlab
