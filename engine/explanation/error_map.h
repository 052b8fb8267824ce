#pragma once

#include "core/data.h"

#include <optional>
#include <vector>

namespace speedlab {

/// Where an answer differs from the right one.
struct ErrorMap {
    /// A cell that stands for several elements has the last of these that occurs among them.
    enum class Cell : std::uint8_t { Outside, Right, NotANumber, Wrong };

    /// Of the map. A vector is wrapped into rows.
    Shape shape;
    std::vector<Cell> cells;
    /// How many elements are wrong, and where.
    std::string caption;

    Cell at(std::size_t row, std::size_t column) const { return cells[row * shape.columns + column]; }
    /// The same in at most so many cells.
    ErrorMap within(Shape most) const;
};

/// Empty if the two agree but for rounding, or cannot be compared.
std::optional<ErrorMap> mapErrors(const Data& found, const Data& expected);

} // namespace speedlab
