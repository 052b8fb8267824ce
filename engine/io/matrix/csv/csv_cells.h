#pragma once

#include <optional>
#include <string_view>

namespace speedlab::csv {

struct Number {
    double value = 0;
    /// '.' or ',' as the spelling implies; 0 if it has neither.
    char decimalMark = 0;
    /// As in 1,234: the mark was taken as decimal, but may group thousands.
    bool mayBeThousands = false;
};

/// Takes either decimal mark, groups of thousands and a typographic minus. The value may be NaN or infinite.
std::optional<Number> parseCell(std::string_view cell);

enum class CellKind {
    Empty,
    Number,
    /// Stands where a number should, so it is no label: NaN, #DIV/0!, 5%.
    BadNumber,
    /// Starts like a number: a date, or a typing error.
    Code,
    Word
};

CellKind kindOf(std::string_view cell);

} // namespace speedlab::csv
