#pragma once

#include "io/matrix/csv/csv_cells.h"

#include <cstdint>
#include <span>
#include <vector>

namespace speedlab::csv {

/// A cell, with its place for a message. Lines and columns count from 1.
struct Cell {
    std::string_view text;
    std::size_t line = 0;
    std::size_t column = 0;
};

/// Works out from all the numbers of a file whether 1,234 and 1.234 are fractions or thousands.
class DecimalMarks {
public:
    /// `index` is the number's place among the values. Throws an InputError if the file mixes decimal marks.
    void observe(const Number& number, const Cell& cell, std::size_t index);
    /// Corrects the values that are thousands. Throws an InputError if nothing has told.
    void settle(std::span<double> values, char separator) const;

private:
    struct Evidence {
        /// The first number in which this mark can only be the decimal one.
        std::optional<Cell> proof;
        std::optional<Cell> firstDoubt;
        std::vector<std::uint32_t> doubts;
    };

    Evidence point_;
    Evidence comma_;
};

} // namespace speedlab::csv
