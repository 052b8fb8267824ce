#include "explanation/error_map.h"

#include "core/base/rounding.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>

namespace speedlab {
namespace {

using Cell = ErrorMap::Cell;
using Judge = std::function<Cell(std::size_t index)>;

/// A filter may round a channel either way.
Judge judgeOf(const Image& found, const Image& expected) {
    return [&](std::size_t index) {
        const Rgba got = found.pixels[index];
        const Rgba due = expected.pixels[index];
        const int difference = std::max({std::abs(got.r - due.r), std::abs(got.g - due.g),
                                         std::abs(got.b - due.b), std::abs(got.a - due.a)});
        return difference > 1 ? Cell::Wrong : Cell::Right;
    };
}

/// Sums in another order differ by rounding, which goes by the size of their terms and not by their own.
Judge judgeOf(const Matrix& found, const Matrix& expected) {
    const Precision precision = expected.values.precision();
    const double tolerance = precision == Precision::F32 ? 1e-4 : precision == Precision::F64 ? 1e-10 : 0;
    double typical = 0;
    for (std::size_t index = 0; index < expected.values.size(); ++index) {
        typical += std::abs(expected.values.at(index)) / static_cast<double>(expected.values.size());
    }
    return [&, tolerance, typical](std::size_t index) {
        const double got = found.values.at(index);
        const double due = expected.values.at(index);
        return std::isnan(got)                                                       ? Cell::NotANumber
               : std::abs(got - due) <= tolerance * std::max(std::abs(due), typical) ? Cell::Right
                                                                                     : Cell::Wrong;
    };
}

/// The least and the greatest of some indices.
struct IndexSpan {
    std::size_t first = SIZE_MAX;
    std::size_t last = 0;

    void include(std::size_t index) {
        first = std::min(first, index);
        last = std::max(last, index);
    }
    std::string text(const char* noun) const {
        return first == last ? fmt::format("{} {}", noun, first)
                             : fmt::format("{}s {} to {}", noun, first, last);
    }
};

std::optional<ErrorMap> mapOf(Shape shape, const Judge& judge) {
    const std::size_t count = shape.rows * shape.columns;
    const bool isVector = shape.rows == 1 || shape.columns == 1;
    // A power of two, so that a fault at the edge of every work-group shows as a stripe.
    const std::size_t columns =
        isVector
            ? std::min(count,
                       std::max<std::size_t>(64, std::bit_ceil(static_cast<std::size_t>(std::sqrt(count)))))
            : shape.columns;
    ErrorMap map{.shape = {dividedUp(count, columns), columns}, .cells = {}, .caption = {}};
    map.cells.resize(map.shape.rows * columns, Cell::Outside);
    IndexSpan elements;
    IndexSpan rows;
    IndexSpan across;
    for (std::size_t index = 0; index < count; ++index) {
        if (map.cells[index] = judge(index); map.cells[index] != Cell::Right) {
            elements.include(index);
            rows.include(index / columns);
            across.include(index % columns);
        }
    }
    const auto unset = std::ranges::count(map.cells, Cell::NotANumber);
    const auto wrong = std::ranges::count(map.cells, Cell::Wrong) + unset;
    if (wrong == 0) {
        return std::nullopt;
    }
    map.caption =
        isVector ? fmt::format("{} of {} elements {} wrong, within {}. The map has {} to a row.", wrong,
                               count, wrong == 1 ? "is" : "are", elements.text("element"), columns)
                 : fmt::format("{} of {} x {} elements {} wrong, within {} and {}.", wrong, shape.rows,
                               columns, wrong == 1 ? "is" : "are", rows.text("row"), across.text("column"));
    if (unset > 0) {
        map.caption += fmt::format(" Not a number, as where nothing was written: {}.", unset);
    }
    constexpr Shape largest{512, 512};
    return map.within(largest);
}

} // namespace

ErrorMap ErrorMap::within(Shape most) const {
    const std::size_t down = dividedUp(shape.rows, most.rows);
    const std::size_t across = dividedUp(shape.columns, most.columns);
    ErrorMap small{.shape = {dividedUp(shape.rows, down), dividedUp(shape.columns, across)},
                   .cells = {},
                   .caption = caption};
    small.cells.resize(small.shape.rows * small.shape.columns, Cell::Outside);
    for (std::size_t row = 0; row < shape.rows; ++row) {
        for (std::size_t column = 0; column < shape.columns; ++column) {
            Cell& cell = small.cells[row / down * small.shape.columns + column / across];
            cell = std::max(cell, at(row, column));
        }
    }
    return small;
}

std::optional<ErrorMap> mapErrors(const Data& found, const Data& expected) {
    const Shape shape = shapeOf(expected);
    if (found.index() != expected.index() || shapeOf(found) != shape || shape.rows * shape.columns < 2) {
        return std::nullopt;
    }
    if (const auto* image = std::get_if<Image>(&found)) {
        return mapOf(shape, judgeOf(*image, std::get<Image>(expected)));
    }
    if (const auto* matrix = std::get_if<Matrix>(&found)) {
        return mapOf(shape, judgeOf(*matrix, std::get<Matrix>(expected)));
    }
    return std::nullopt;
}

} // namespace speedlab
