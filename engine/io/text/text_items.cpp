#include "io/text/text_items.h"

#include "core/limits.h"

#include <charconv>
#include <cmath>

namespace speedlab {

std::string_view takeItem(TextCursor& cursor, std::string_view what) {
    const std::string_view text = cursor.takeWord();
    if (text.empty()) {
        throw InputError("{}{} is missing", cursor.atEnd() ? "the file is cut short: " : "", what);
    }
    return text;
}

std::uint64_t countFrom(std::string_view text, std::string_view what) {
    std::uint64_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error == std::errc{} && end == text.data() + text.size()) {
        return value;
    }
    // Programs that hold all in floating point write 1.0 or 1e+05.
    const double real = parseReal(text).value_or(-1);
    if (real != std::floor(real) || real < 0 || real >= 0x1p64) {
        throw InputError("{} is {}, not a whole number from 0 to {}", what, excerpt(text), maxMatrixCount);
    }
    return static_cast<std::uint64_t>(real);
}

std::int32_t indexFrom(std::string_view text, std::string_view what, std::size_t last) {
    const std::uint64_t value = countFrom(text, what);
    if (value < 1 || value > last) {
        throw InputError("{} {} is out of the range from 1 to {}", what, value, last);
    }
    return static_cast<std::int32_t>(value - 1);
}

double valueFrom(std::string_view text) {
    const std::optional<double> number = parseReal(text);
    if (!number) {
        throw InputError("the value {} is not a number{}", excerpt(text),
                         text.find(',') == std::string_view::npos ? "" : ": this format has decimal points");
    }
    if (!std::isfinite(*number)) {
        throw InputError("the value {} is not finite", excerpt(text));
    }
    return *number;
}

void noteMissingLineEnd(std::string_view text, Reading& reading) {
    if (!text.empty() && !isLineEnd(text.back())) {
        reading.notes.emplace_back("the last line has no line end: check that the file is complete");
    }
}

} // namespace speedlab
