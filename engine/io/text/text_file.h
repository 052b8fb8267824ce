#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// What the readers of text share. Nothing depends on the locale.
namespace speedlab {

/// A file's text without its byte order mark. UTF-16 and UTF-32 become UTF-8; other bytes are not copied.
class DecodedText {
public:
    explicit DecodedText(std::string_view bytes);
    DecodedText(const DecodedText&) = delete;
    DecodedText& operator=(const DecodedText&) = delete;

    std::string_view view() const { return view_; }
    /// False if it has the control codes of a binary file.
    bool isPlainText() const;

private:
    std::string converted_;
    std::string_view view_;
};

/// The text itself if it is valid UTF-8, else as read in Windows-1252.
std::string asUtf8(std::string_view text);
/// In quotes and shortened, for a message.
std::string excerpt(std::string_view text);
/// The same for the first few of a list.
std::string excerpts(const std::vector<std::string>& texts);

/// The whole of `text` as a number, which may be NaN or infinite. Takes Fortran's 1D3 and 0.1-100.
std::optional<double> parseReal(std::string_view text);

inline bool isBlank(char letter) {
    return letter == ' ' || letter == '\t';
}
inline bool isLineEnd(char letter) {
    return letter == '\n' || letter == '\r';
}

/// A place in a text whose lines end in LF, CR LF or CR.
struct TextCursor {
    std::string_view text;
    std::size_t offset = 0;
    /// From 1.
    std::size_t line = 1;

    bool atEnd() const { return offset == text.size(); }
    /// The end of the text reads as a line end.
    char peek() const { return atEnd() ? '\n' : text[offset]; }
    bool atLineEnd() const { return isLineEnd(peek()); }

    /// Moves on, within the line, past the letters that `wanted` accepts.
    template <typename Predicate>
    std::string_view takeWhile(const Predicate& wanted) {
        const char* const first = text.data() + offset;
        const char* const end = text.data() + text.size();
        const char* next = first;
        while (next != end && !isLineEnd(*next) && wanted(*next)) {
            ++next;
        }
        offset += next - first;
        return {first, next};
    }

    void skipBlanks() { takeWhile(isBlank); }

    /// Empty at the end of the line.
    std::string_view takeWord() {
        skipBlanks();
        return takeWhile([](char letter) { return !isBlank(letter); });
    }

    /// The rest of this line. The cursor moves to the next one.
    std::string_view takeLine() {
        const std::string_view rest = takeWhile([](char) { return true; });
        if (!atEnd()) {
            offset += text.substr(offset).starts_with("\r\n") ? 2 : 1;
            ++line;
        }
        return rest;
    }
};

} // namespace speedlab
