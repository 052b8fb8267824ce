#include "io/matrix/csv/csv_doubts.h"

#include "core/base/text.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace speedlab::csv {
namespace {

bool isWholeNumber(double value) {
    return value == std::floor(value);
}

/// Whether `count` values, `stride` apart, go up in ones from `from`.
bool countsUp(std::span<const double> values, std::size_t count, std::size_t stride, double from) {
    for (std::size_t index = 0; index < count; ++index) {
        if (values[index * stride] != from + static_cast<double>(index)) {
            return false;
        }
    }
    return true;
}

/// What the first row seems to be; empty if it is like any other.
std::string_view guessAtFirstRow(const Matrix& matrix, const Record& first, const Layout& layout) {
    const std::span<const double> values = matrix.values.as<double>();
    const auto row = values.first(matrix.columns);
    const auto cells = std::span(first.cells).subspan(layout.labelColumns);
    const auto isInteger = [](std::string_view cell) { return parseInteger(cell).has_value(); };
    if (matrix.rows < 2 || layout.headerWidth >= matrix.columns || !std::ranges::all_of(cells, isInteger) ||
        std::ranges::adjacent_find(row, std::greater_equal()) != row.end()) {
        return {};
    }
    const bool standsOut = !std::ranges::all_of(values, isWholeNumber);
    if (countsUp(row, row.size(), 1, 0) && (row.size() > 1 || standsOut)) {
        return "column numbers";
    }
    const bool areYears = row.front() >= 1900 && row.back() <= 2100;
    return row.size() > 1 && (standsOut || areYears || layout.labelColumns > 0) ? "a header" : "";
}

bool startsWithRowNumbers(const Matrix& matrix) {
    const std::span<const double> values = matrix.values.as<double>();
    return matrix.rows > 2 && matrix.columns > 1 && (values[0] == 0 || values[0] == 1) &&
           countsUp(values, matrix.rows, matrix.columns, values[0]);
}

bool looksLikeTriples(const Matrix& matrix) {
    const std::span<const double> values = matrix.values.as<double>();
    if (matrix.columns != 3 || matrix.rows < 4) {
        return false;
    }
    for (std::size_t index = 0; index < values.size(); ++index) {
        if (index % 3 != 2 && (values[index] < 0 || !isWholeNumber(values[index]))) {
            return false;
        }
    }
    return true;
}

} // namespace

void noteDoubts(const Matrix& matrix, const Record& first, const Layout& layout, Reading& reading) {
    if (const std::string_view guess = guessAtFirstRow(matrix, first, layout); !guess.empty()) {
        reading.notes.push_back(
            fmt::format("line {} looks like {}, but is taken as data: to leave it out, start it with '# '",
                        first.line, guess));
    }
    if (looksLikeTriples(matrix)) {
        reading.notes.emplace_back("read as a table of three columns; if these are a sparse matrix's rows, "
                                   "columns and values, save it as Matrix Market");
    } else if (startsWithRowNumbers(matrix)) {
        reading.notes.push_back(
            fmt::format("column {} looks like row numbers, but is taken as data", layout.labelColumns + 1));
    }
}

} // namespace speedlab::csv
