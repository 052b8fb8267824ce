#include "io/matrix/csv/csv_cells.h"

#include "core/base/text.h"
#include "io/text/text_file.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace speedlab::csv {
namespace {

constexpr std::string_view digits = "0123456789";
constexpr auto nowhere = std::string_view::npos;

void replaceAll(std::string& text, std::initializer_list<std::string_view> parts, std::string_view by) {
    for (const std::string_view part : parts) {
        for (auto place = text.find(part); place != nowhere; place = text.find(part, place + by.size())) {
            text.replace(place, part.size(), by);
        }
    }
}

/// With an ASCII minus, and a space for each sign that only ever groups thousands.
std::string inAscii(std::string_view cell) {
    std::string text = asUtf8(cell);
    if (std::ranges::any_of(text, [](unsigned char letter) { return letter >= 0x80 || letter == '\''; })) {
        replaceAll(text, {"\u2212", "\u2013"}, "-");
        replaceAll(text, {"\u00a0", "\u202f", "\u2009", "\u2019", "'"}, " ");
        replaceAll(text, {"\u200b", "\ufeff"}, "");
        // East Asian keyboards' full-width signs and digits: U+FF0B to U+FF19 stand for '+' to '9'.
        for (char letter = '+'; letter <= '9'; ++letter) {
            const std::string wide{'\xef', '\xbc', static_cast<char>(0x8b + letter - '+')};
            replaceAll(text, {wide}, {&letter, 1});
        }
    }
    return std::string(trimmed(text));
}

/// Whether it is one to three digits and then groups of three, each after `mark`.
bool isGrouped(std::string_view text, char mark) {
    if (text.starts_with('-') || text.starts_with('+')) {
        text.remove_prefix(1);
    }
    if (text.size() < 5 || text.size() % 4 == 0 || text.starts_with('0')) {
        return false;
    }
    for (std::size_t fromEnd = 1; fromEnd <= text.size(); ++fromEnd) {
        const char letter = text[text.size() - fromEnd];
        if (fromEnd % 4 == 0 ? letter != mark : letter < '0' || letter > '9') {
            return false;
        }
    }
    return true;
}

std::optional<double> parseWithMarks(std::string text, char decimalMark, char groupMark) {
    const std::size_t wholeEnd = std::min(text.find(decimalMark), text.size());
    const std::string_view whole = std::string_view(text).substr(0, wholeEnd);
    const char mark = whole.find(' ') != nowhere ? ' ' : groupMark;
    if (isGrouped(whole, mark)) {
        const auto last = text.begin() + std::ssize(whole);
        text.erase(std::remove(text.begin(), last, mark), last);
    }
    if (text.find(groupMark) != nowhere) {
        return std::nullopt;
    }
    std::ranges::replace(text, decimalMark, '.');
    return parseReal(text);
}

bool isPlaceholder(std::string_view text) {
    constexpr std::array names{"na", "n/a", "<na>", "#n/a", "null", "none", "missing", "-", "?", "∞", "-∞"};
    const bool spreadsheetError = text.starts_with('#') && (text.ends_with('!') || text.ends_with('?'));
    return spreadsheetError || std::ranges::find(names, lowered(text)) != names.end();
}

bool isNumberWithUnit(std::string text) {
    replaceAll(text, {"%", "$", "€", "£", "¥", "<", ">", "(", ")", "=", "\""}, "");
    return parseCell(text).has_value();
}

} // namespace

std::optional<Number> parseCell(std::string_view cell) {
    if (const std::optional<double> value = parseReal(cell)) {
        return Number{*value, cell.find('.') != nowhere ? '.' : '\0', isGrouped(cell, '.')};
    }
    const std::string text = inAscii(cell);
    const bool marked = text.find_first_of(".,") != nowhere;
    // 1.234,5 and 1,234.5 each pass in one way only; 1,234 passes in both, and is taken as a fraction.
    const char last = marked ? text[text.find_last_of(".,")] : '.';
    const char other = last == '.' ? ',' : '.';
    if (const std::optional<double> value = parseWithMarks(text, last, other)) {
        return Number{*value, marked ? last : '\0', isGrouped(text, last)};
    }
    if (const std::optional<double> value = parseWithMarks(text, other, last)) {
        return Number{*value, other};
    }
    return std::nullopt;
}

CellKind kindOf(std::string_view cell) {
    if (const std::optional<Number> number = parseCell(cell)) {
        return std::isfinite(number->value) ? CellKind::Number : CellKind::BadNumber;
    }
    const std::string text = inAscii(cell);
    if (text.empty()) {
        return CellKind::Empty;
    }
    if (isPlaceholder(text) || isNumberWithUnit(text)) {
        return CellKind::BadNumber;
    }
    const std::size_t first = text.find_first_not_of("+-.");
    const bool startsWithDigit = first != nowhere && digits.find(text[first]) != nowhere;
    // "3 x 3 matrix" and "2024 results" are prose.
    const bool hasSeveralLetters =
        std::ranges::count_if(lowered(text), [](char letter) { return letter >= 'a' && letter <= 'z'; }) >= 3;
    return startsWithDigit && !hasSeveralLetters ? CellKind::Code : CellKind::Word;
}

} // namespace speedlab::csv
