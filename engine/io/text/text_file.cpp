#include "io/text/text_file.h"

#include <QStringDecoder>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace speedlab {
namespace {

QByteArrayView viewOf(std::string_view text) {
    return {text.data(), static_cast<qsizetype>(text.size())};
}

QStringConverter::Encoding encodingOf(std::string_view bytes) {
    if (const auto marked = QStringConverter::encodingForData(viewOf(bytes))) {
        return *marked;
    }
    // Without a mark, UTF-16 shows in the zero byte of each ASCII letter.
    const auto hasZerosFrom = [&](std::size_t first) {
        return bytes.size() >= 4 && bytes[first] == 0 && bytes[first + 2] == 0 && bytes[1 - first] != 0;
    };
    if (hasZerosFrom(0)) {
        return QStringConverter::Utf16BE;
    }
    return hasZerosFrom(1) ? QStringConverter::Utf16LE : QStringConverter::Utf8;
}

bool isControl(char letter) {
    return letter >= 0 && letter < ' ' && !isBlank(letter) && !isLineEnd(letter);
}

/// Fortran drops the E to make room for an exponent of three digits.
bool isLetterlessExponent(std::string_view mantissa, std::string_view rest) {
    return mantissa.find('.') <= (mantissa.starts_with('-') ? 2U : 1U) && rest.size() == 4 &&
           (rest[0] == '-' || rest[0] == '+') && rest[1] != '0';
}

} // namespace

DecodedText::DecodedText(std::string_view bytes) : view_(bytes) {
    if (const auto encoding = encodingOf(bytes); encoding != QStringConverter::Utf8) {
        converted_ = QString(QStringDecoder(encoding).decode(viewOf(bytes))).toStdString();
        view_ = converted_;
    }
    constexpr std::string_view byteOrderMark = "\xef\xbb\xbf";
    while (view_.starts_with(byteOrderMark)) {
        view_.remove_prefix(byteOrderMark.size());
    }
    constexpr char dosEndOfFile = '\x1a';
    if (view_.ends_with(dosEndOfFile)) {
        view_.remove_suffix(1);
    }
}

bool DecodedText::isPlainText() const {
    return std::ranges::none_of(view_, isControl);
}

std::string asUtf8(std::string_view text) {
    if (std::ranges::all_of(text, [](unsigned char letter) { return letter < 0x80; }) ||
        viewOf(text).isValidUtf8()) {
        return std::string(text);
    }
    // Windows-1252 is Latin-1 but for these, from 0x80 on.
    constexpr std::u16string_view extras = u"€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ";
    QString decoded = QString::fromLatin1(viewOf(text));
    for (QChar& letter : decoded) {
        if (const std::size_t index = letter.unicode() - 0x80U; index < extras.size()) {
            letter = extras[index];
        }
    }
    return decoded.toStdString();
}

std::string excerpt(std::string_view text) {
    constexpr qsizetype longest = 40;
    const QString whole = QString::fromStdString(asUtf8(text.substr(0, 1024)));
    std::string shown = whole.left(longest).toStdString();
    std::ranges::replace_if(shown, isControl, '?');
    std::ranges::replace_if(shown, isLineEnd, ' ');
    return "'" + shown + (whole.size() > longest ? "...'" : "'");
}

std::string excerpts(const std::vector<std::string>& texts) {
    constexpr std::size_t most = 5;
    std::string list;
    for (std::size_t index = 0; index < std::min(texts.size(), most); ++index) {
        list += index == 0 ? "" : ", ";
        list += excerpt(texts[index]);
    }
    return texts.size() > most ? list + ", ..." : list;
}

std::optional<double> parseReal(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) {
        text.remove_prefix(1);
    }
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error == std::errc::invalid_argument) {
        return std::nullopt;
    }
    if (end != text.data() + text.size()) {
        const std::string_view mantissa = text.substr(0, end - text.data());
        const std::string_view rest = text.substr(mantissa.size());
        const bool hasLetter = rest[0] == 'D' || rest[0] == 'd';
        if (mantissa.find_first_not_of("-.0123456789") != std::string_view::npos ||
            (!hasLetter && !isLetterlessExponent(mantissa, rest))) {
            return std::nullopt;
        }
        return parseReal(std::string(mantissa).append("e").append(rest.substr(hasLetter ? 1 : 0)));
    }
    if (error == std::errc::result_out_of_range) {
        const bool tiny = text.find('-', 1) != std::string_view::npos;
        return std::copysign(tiny ? 0 : HUGE_VAL, text.starts_with('-') ? -1 : 1);
    }
    return value;
}

} // namespace speedlab
