#include "io/matrix/csv/csv_decimals.h"

#include "core/base/errors.h"
#include "io/text/text_file.h"

#include <cmath>

namespace speedlab::csv {

void DecimalMarks::observe(const Number& number, const Cell& cell, std::size_t index) {
    Evidence& own = number.decimalMark == '.' ? point_ : comma_;
    const Evidence& other = number.decimalMark == '.' ? comma_ : point_;
    if (number.decimalMark == 0 || own.proof) {
        return;
    }
    if (number.mayBeThousands) {
        own.firstDoubt = own.firstDoubt.value_or(cell);
        own.doubts.push_back(static_cast<std::uint32_t>(index));
        return;
    }
    if (other.proof) {
        throw InputError("line {}, column {}: {} and {} on line {} have different decimal marks", cell.line,
                         cell.column, excerpt(cell.text), excerpt(other.proof->text), other.proof->line);
    }
    own.proof = cell;
}

void DecimalMarks::settle(std::span<double> values, char separator) const {
    if (point_.proof || comma_.proof) {
        for (const std::uint32_t index : (point_.proof ? comma_ : point_).doubts) {
            values[index] = std::round(values[index] * 1000);
        }
        return;
    }
    // A point is in doubt only beside semicolons, which come from the countries that group with it.
    const std::optional<Cell>& doubt =
        comma_.firstDoubt || separator != ';' ? comma_.firstDoubt : point_.firstDoubt;
    if (doubt) {
        throw InputError(
            "line {}, column {}: {} is ambiguous, since its mark may be decimal or group thousands: "
            "save the file without grouping, or with other than three decimals",
            doubt->line, doubt->column, excerpt(doubt->text));
    }
}

} // namespace speedlab::csv
